"""The next match for the same four, with the next of their three pairings."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from scoring.access import Request, require_match
from scoring.actions import _next_match
from scoring.models import Role
from scoring.rules.reading import Refusal

from ._rematch import question_context, read_answer
from .problems import problem
from .tickets import read_ticket


@require_http_methods(["GET", "HEAD", "POST"])
def next_partners(request: Request, match_id: UUID) -> HttpResponse:
    _, match = require_match(request, match_id, Role.SCORE)
    if request.method != "POST":
        return redirect(match)
    try:
        return redirect(
            _next_match.next_partners(match, read_ticket(request), read_answer(request))
        )
    except _next_match.Undecided as asked:
        context = {"match": match, "follows": match} | question_context(asked)
        return render(request, "matches/next_partners.html", context, status=409)
    except Refusal as fault:
        return problem(request, 422, "The next match was not started", str(fault))
