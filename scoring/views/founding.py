"""A visitor with no link gets a club of their own by starting a match."""

from django.conf import settings

from scoring.access import Request
from scoring.actions.clubs import create_club
from scoring.models import Club, Match
from scoring.rules.reading import Refusal

from .limits import NEW_CLUBS


class TooManyClubs(Refusal):
    """This visitor has made their share of clubs for now."""


def found_club(request: Request) -> Club:
    """Make the visitor's club, or raise Refusal. The caller gives them its owner link."""
    if not new_clubs_welcome():
        raise Refusal("New clubs cannot be started here. Ask a player for your club’s link.")
    if NEW_CLUBS.wait_after(request):
        raise TooManyClubs(
            "Too many clubs have been started from your network just now."
            " Ask a player for your club’s link, or try again later."
        )
    return create_club()


def new_clubs_welcome() -> bool:
    return bool(settings.WHIST_NEW_CLUBS)


def others_keep_score_here() -> bool:
    """Whether a visitor more likely wants an existing club's code than a history of their own."""
    return not settings.WHIST_URL and Match.objects.visible().exists()
