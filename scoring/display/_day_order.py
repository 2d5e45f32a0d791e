"""The places that a match could take among the others of its day."""

from datetime import date

from scoring.actions._day_order import FIRST, others_on
from scoring.forms.base import Option
from scoring.models import Club, Match

from .listing import _totals_shown, listed_matches


def places_in_day(club: Club, day: date, match: Match | None, chosen: str = "") -> list[Option]:
    """None if it is alone. The place that it would have anyway has a blank value."""
    others = list(others_on(club, day, match).with_players())
    if not others:
        return []
    places = [(FIRST, "First of the day")]
    for number, each in enumerate(listed_matches(others), 1):
        sides = " v ".join(side.name for side in each.sides)
        games = ", ".join("–".join(map(str, totals)) for totals in _totals_shown(each.match))
        places.append((str(each.match.uuid), f"After {number}: {sides} {games}".strip()))
    stays = match is not None and match.day == day
    usual = sum(other.turn < match.turn for other in others) if match and stays else len(others)
    places[usual] = "", places[usual][1]
    chosen = chosen if chosen in dict(places) else ""
    return [Option(value, label, value == chosen) for value, label in places]
