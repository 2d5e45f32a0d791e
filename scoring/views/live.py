"""How an open page of a match follows it: the page polls its own address with its stamp."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from scoring.access import Request
from scoring.models import Match


def is_poll(request: Request) -> bool:
    return bool(request.htmx) and "stamp" in request.GET


def unchanged(request: Request, match: Match) -> HttpResponse | None:
    """Answer a poll that is up to date, before anything is replayed."""
    current = is_poll(request) and request.GET["stamp"] == str(match.stamp)
    return HttpResponse(status=204) if current else None


def render_live(
    request: Request, match: Match, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """The whole page, or for a script just its `update` partial, whose parts swap out of band."""
    partial = is_poll(request) or (bool(request.htmx) and request.method == "POST")
    quiet = int((timezone.now() - match.changed_at).total_seconds())
    context |= {"match": match, "quiet_seconds": quiet, "oob": partial}
    response = render(
        request, f"{template}#update" if partial else template, context, status=status
    )
    response["X-Stamp"] = match.stamp
    return response
