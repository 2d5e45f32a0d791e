"""Drawing the table, as a page or as the reply to a write."""

from typing import Any

from django.http import HttpResponse

from scoring.access import Request
from scoring.actions._finish import higher_total_lost
from scoring.display._facts import facts_of, whereabouts
from scoring.display.board import board_of
from scoring.display.changes import status_line
from scoring.display.sheet import parts_of
from scoring.forms.games import blank_pad
from scoring.models import Match
from scoring.templatetags._first_visit import inline_scripts

from .live import render_live
from .tickets import given_number


def render_table(request: Request, match: Match, status: int = 200, **extra: Any) -> HttpResponse:
    """`asking` names the template of a question, and `fault` says why a write was refused."""
    latest = match.latest()
    state = latest.state()
    # A script keeps what was entered by itself, and wants a clean pad from the server.
    kept_form = None if request.htmx else extra.get("kept_form")
    said = extra.get("status_line") or status_line(match, latest, state)
    member = request.keyring.current
    can_score = member and member.can_score
    context = {
        "member": member,
        "facts": facts_of(match, said) if can_score else whereabouts(match),
        "state": state,
        "score": state.score,
        "latest": latest,
        "board": board_of(state.score),
        "parts": parts_of(state.score),
        "status_line": said,
        "offers_highest": not match.deleted_at and higher_total_lost(state.score),
        "form": kept_form or blank_pad(state.sheet),
        "pad_version": (kept_form and given_number(request.POST, "version")) or match.version,
    }
    if can_score and not request.htmx:
        context["inline_scripts"] = inline_scripts(request, match.game)
    return render_live(request, match, "table/table.html", context | extra, status)
