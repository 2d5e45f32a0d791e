"""How an open page of a match or drive follows it: it polls its own address with its stamp."""

from datetime import datetime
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
    return _unchanged(request, match.stamp)


def render_live(
    request: Request, match: Match, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """The whole page, or for a script just its `update` partial, whose parts swap out of band."""
    context |= {"match": match}
    return _render_stamped(request, match.stamp, match.changed_at, template, context, status)


def _unchanged(request: Request, stamp: int) -> HttpResponse | None:
    current = is_poll(request) and request.GET["stamp"] == str(stamp)
    return HttpResponse(status=204) if current else None


def _render_stamped(
    request: Request,
    stamp: int,
    changed_at: datetime,
    template: str,
    context: dict[str, Any],
    status: int,
) -> HttpResponse:
    partial = is_poll(request) or (bool(request.htmx) and request.method == "POST")
    quiet = int((timezone.now() - changed_at).total_seconds())
    context |= {"stamp": stamp, "quiet_seconds": quiet, "oob": partial}
    response = render(
        request, f"{template}#update" if partial else template, context, status=status
    )
    response["X-Stamp"] = stamp
    return response
