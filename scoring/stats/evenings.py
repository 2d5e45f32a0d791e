"""A page of history, grouped by day, with each day's tally."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from django.db.models import Count, Q

from scoring.display.listing import ListedMatch, listed_matches
from scoring.models import Match, Seat, Status
from scoring.models.matches import MatchQuerySet

from .tables import Wins


@dataclass(frozen=True)
class Evening:
    """`matches` and `tally` cover the whole evening, even if part of it is on another page."""

    day: date
    listed: list[ListedMatch]
    matches: int
    tally: list[tuple[str, Wins]]


def evenings(page: Sequence[Match], among: MatchQuerySet) -> list[Evening]:
    """Group one page of the matches `among`, which must be in order of day."""
    whole = among.filter(day__in={match.day for match in page}).order_by()
    counts = dict(whole.values_list("day").annotate(Count("pk")))
    tallies = _tallies(whole)
    return [
        Evening(day, listed_matches(matches), counts.get(day, 0), tallies[day])
        for day, matches in groupby(page, lambda match: match.day)
    ]


def _tallies(matches: MatchQuerySet) -> defaultdict[date, list[tuple[str, Wins]]]:
    members = Seat.objects.filter(match__in=matches, player__guest=False)
    seats = members.values_list("match__day", "player__name")
    finished = Q(match__status=Status.FINISHED)
    rows = seats.annotate(
        wins=Count("pk", filter=Q(won=True)), played=Count("pk", filter=finished)
    ).order_by()
    tallies = defaultdict(list)
    for day, name, won, played in sorted(rows, key=lambda row: (-row[2], row[3], row[1])):
        if played:
            tallies[day].append((name, Wins(won, played)))
    return tallies
