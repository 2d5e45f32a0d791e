"""What the pages of a drive share: who may open one, and how an open page follows it."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from scoring.access import Member, Request, _admit
from scoring.models import Role
from scoring.models._drives import Drive

from ..live import _render_stamped, _unchanged


def require_drive(request: Request, drive_id: UUID, role: Role) -> tuple[Member, Drive]:
    """A drive in any club that the browser holds. Deleted ones are found, to be restored."""
    members = {member.club.pk: member for member in request.keyring.members.values()}
    drive = get_object_or_404(Drive.objects.published(), uuid=drive_id)
    if drive.club_id not in members:
        raise Http404
    drive.club = members[drive.club_id].club
    return _admit(request, members[drive.club_id], role), drive


def unchanged(request: Request, stamp: int) -> HttpResponse | None:
    """Answer a poll that is up to date, before anything else is read."""
    return _unchanged(request, stamp)


def render_live(
    request: Request,
    drive: Drive,
    stamp: int,
    template: str,
    context: dict[str, Any],
    status: int = 200,
) -> HttpResponse:
    """The whole page, or for a script its `update` partial. It includes table/live.html."""
    context |= {"drive": drive}
    return _render_stamped(request, stamp, drive.changed_at, template, context, status)
