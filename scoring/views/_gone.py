"""A request whose club, match or drive was deleted for good while it was being answered."""

from contextlib import suppress

from django.core.exceptions import BadRequest, PermissionDenied
from django.db import Error
from django.http import Http404, HttpResponse

from scoring.access import Request
from scoring.models import Club, Match, Player
from scoring.models._drives import Drive

from .problems import problem


def deleted_meanwhile(request: Request, fault: Exception) -> HttpResponse | None:
    """Rows that vanish can trip a view anywhere and in any way, so this asks after the cause."""
    if isinstance(fault, Http404 | PermissionDenied | BadRequest) or not request.resolver_match:
        return None
    named, member = request.resolver_match.kwargs, request.keyring._chosen
    sought = [
        ("club", Club.objects, member.club.uuid if member else None),
        ("match", Match.objects, named.get("match_id")),
        ("drive", Drive.objects, named.get("drive_id")),
        ("player", Player.objects, named.get("player_id")),
    ]
    with suppress(Error):
        for kind, rows, uuid in sought:
            if uuid and not rows.filter(uuid=uuid).exists():
                advice = "Somebody deleted it for good a moment ago."
                advice += " What you sent was not saved." if request.method == "POST" else ""
                return problem(request, 404, f"This {kind} has been deleted", advice)
    return None
