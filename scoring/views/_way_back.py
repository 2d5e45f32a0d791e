"""The page of a match that another was opened from, which a link names with `?from=`."""

from dataclasses import dataclass

from django.urls import reverse

from scoring.access import Request
from scoring.models import Match

_LABELS = {
    "tally": "Tricks",
    "card_by_card": "Cards",
    "how_to_play": "How to play",
    "deal_guide": "Guide",
    "match_report": "Report",
}


@dataclass(frozen=True)
class WayBack:
    route: str
    address: str
    label: str


def way_back(request: Request, match: Match) -> WayBack | None:
    """None stands for the table itself."""
    route = request.GET.get("from", "")
    if route not in _LABELS:
        return None
    return WayBack(route, reverse(route, args=[match.uuid]), _LABELS[route])
