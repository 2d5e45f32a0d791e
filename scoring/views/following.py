"""Pages that only follow a match: the scoreboard and the change log."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from scoring.access import Request, require_match
from scoring.display.board import board_of
from scoring.display.changes import _told_since
from scoring.models import Role, Status

from .live import is_poll, render_live, unchanged
from .tickets import given_number

_CHANGES_A_PAGE = 50


@require_safe
def scoreboard(request: Request, match_id: UUID) -> HttpResponse:
    _, match = require_match(request, match_id, Role.WATCH)
    if response := unchanged(request, match):
        return response
    # A screen that slept through the whole rematch must move on too.
    later = match.rematch if match.status != Status.PLAYING else None
    if later and not later.deleted_at and (is_poll(request) or match.rematch_in_progress()):
        address = reverse("scoreboard", args=[later.uuid])
        return HttpResponseClientRedirect(address) if is_poll(request) else redirect(address)
    score = match.latest().state().score
    context = {"score": score, "board": board_of(score)}
    return render_live(request, match, "table/scoreboard.html", context)


@require_safe
def change_log(request: Request, match_id: UUID) -> HttpResponse:
    _, match = require_match(request, match_id, Role.WATCH)
    if response := unchanged(request, match):
        return response
    until = min(given_number(request.GET, "until") or match.version, match.version)
    earlier = max(0, until - _CHANGES_A_PAGE)
    context = {
        "changes": _told_since(match, earlier, until)[::-1],
        "earlier": earlier,
        "device": request.keyring.device,
    }
    return render_live(request, match, "table/change_log.html", context)
