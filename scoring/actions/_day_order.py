"""Putting a match in its place among those of its day. Streaks and ratings follow that order."""

from datetime import date, datetime, timedelta

from scoring.models import Club, Match
from scoring.models.matches import MatchQuerySet
from scoring.rules.reading import Refusal

FIRST = "first"
_STEP = timedelta(seconds=1)


def others_on(club: Club, day: date, match: Match | None) -> MatchQuerySet:
    """The day's other matches, earliest first."""
    return club.matches.visible().filter(day=day).exclude(pk=match.pk if match else 0).after(None)


def moment_after(others: MatchQuerySet, comes_after: str, own: datetime) -> datetime:
    """A starting time that follows the match with this id, or is `FIRST`, or if blank is last.

    Only this match moves, so Undo puts it back. Its `own` time is kept if that will do.
    """
    rows = list(others.values_list("uuid", "played_at"))
    places = [FIRST, *(str(match_id) for match_id, _ in rows)]
    if comes_after and comes_after not in places:
        raise Refusal("That match is not on this date. Choose the order of play again.")
    place = places.index(comes_after) if comes_after else len(rows)
    earlier = rows[place - 1][1] if place else None
    later = rows[place][1] if place < len(rows) else None
    if earlier and later and not earlier < own < later:
        middle = earlier + (later - earlier) / 2
        if not earlier < middle < later:
            raise Refusal(
                "The matches on either side began at the same moment. Move one of them first."
            )
        return middle
    if earlier and own <= earlier:
        return earlier + _STEP
    return later - _STEP if later and own >= later else own
