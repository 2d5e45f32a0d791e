"""A visitor with no link gets a club of their own by starting a match."""

from django.conf import settings

from scoring.access import Request
from scoring.actions.clubs import create_club
from scoring.models import Club, Match


def found_club(request: Request) -> Club:
    """Make the visitor's club, or raise Refusal. The caller gives them its owner link."""
    return create_club()


def others_keep_score_here() -> bool:
    """Whether a visitor more likely wants an existing club's code than a history of their own."""
    return not settings.WHIST_URL and Match.objects.visible().exists()
