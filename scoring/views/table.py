"""The table: the page that keeps score, and the writes made from it."""

from collections.abc import Callable
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from scoring.access import Request, require_match
from scoring.actions import entries, matches, revisions
from scoring.actions.revisions import Conflict, Ticket
from scoring.display.changes import changes_since
from scoring.display.question import question_for
from scoring.forms.games import entry_form
from scoring.models import Match, Revision, Role
from scoring.rules.entries import Entry
from scoring.rules.reading import Refusal

from ._table_page import render_table
from .live import unchanged
from .tickets import TICKET_FIELDS, given_number, posted_fields, read_ticket

STEPS: dict[str, Callable[[Match, Ticket], Revision]] = {
    "undo": revisions.undo,
    "redo": revisions.redo,
    "abandon": matches.abandon,
    "resume": matches.resume,
    "delete": matches.delete,
    "restore": matches.restore,
}
# The answers to a conflict that put an entry where another phone's stands.
_AT_RIVAL = {"correct": entries.correct_entry, "before": entries.insert_entry}


@require_safe
def table(request: Request, match_id: UUID) -> HttpResponse:
    _, match = require_match(request, match_id, Role.WATCH)
    return unchanged(request, match) or render_table(request, match)


@require_http_methods(["GET", "POST"])
def add_entry(request: Request, match_id: UUID) -> HttpResponse:
    _, match = require_match(request, match_id, Role.SCORE)
    if request.method == "GET":
        # A refused form leaves this address in the browser, to be reopened later.
        return redirect(match)
    ticket = read_ticket(request)
    if request.POST.get("answer") == "drop":
        return _saved(request, match)
    form = entry_form(match.latest().state().score, request.POST)
    if not form.is_valid():
        # If the rules changed after this was saved, a resend is still not an error.
        if match.revisions.keyed(ticket.key).exists():
            return _saved(request, match)
        return render_table(request, match, 422, fault=form.fault, kept_form=form)
    try:
        _save_entry(request, match, ticket, form.entry)
    except Refusal as fault:
        return render_table(request, match, 422, fault=str(fault), kept_form=form)
    except Conflict:
        question = question_for(match, ticket, form.entry, given_number(request.POST, "since"))
        carried = posted_fields(request, *TICKET_FIELDS, "answer", "since", "rival")
        return render_table(request, match, 409, question=question, carried=carried)
    return _saved(request, match)


@require_http_methods(["GET", "POST"])
def step(request: Request, match_id: UUID, name: str) -> HttpResponse:
    """A write that needs nothing but a tap: one of `STEPS`."""
    _, match = require_match(request, match_id, Role.SCORE)
    if request.method == "GET":
        return redirect(match)
    if request.POST.get("answer") == "drop":
        return _saved(request, match)
    try:
        STEPS[name](match, read_ticket(request))
    except Refusal as fault:
        return render_table(request, match, 422, fault=str(fault))
    except Conflict:
        [last] = changes_since(match, match.version - 1)
        return render_table(request, match, 409, step_asked=name, last_change=last.words)
    return _saved(request, match)


def _save_entry(request: Request, match: Match, ticket: Ticket, entry: Entry) -> None:
    if write := _AT_RIVAL.get(request.POST.get("answer", "")):
        number = given_number(request.POST, "rival") or 0
        write(match, ticket, number, entry.as_json(), confirmed=True)
    else:
        entries.add_entry(match, ticket, entry.as_json())


def _saved(request: Request, match: Match) -> HttpResponse:
    return render_table(request, match) if request.htmx else redirect(match)
