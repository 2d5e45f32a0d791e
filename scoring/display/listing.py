"""A match in a list, drawn from its cached summary with no replay."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scoring.models import Match
from scoring.rules.table import side_name
from scoring.rules.words import _UNKNOWN


@dataclass(frozen=True)
class ListedSide:
    side: int
    name: str
    totals: Sequence[int | str]
    won: bool


@dataclass(frozen=True)
class ListedMatch:
    match: Match
    sides: list[ListedSide]


def listed_matches(matches: Iterable[Match]) -> list[ListedMatch]:
    """Pass matches `with_players`, or each costs queries of its own."""
    return [ListedMatch(match, _sides(match)) for match in matches]


def _totals_shown(match: Match) -> list[list[int | str]]:
    games = match.summary["games"]
    return [[_UNKNOWN if "unscored" in each else n for n in each["totals"]] for each in games]


def _sides(match: Match) -> list[ListedSide]:
    partners: dict[int, list[str]] = {}
    for seat in match.seats.all():
        partners.setdefault(seat.side, []).append(seat.player.name)
    games, winners = _totals_shown(match), match.summary["winners"]
    return [
        ListedSide(side, side_name(names), [each[side] for each in games] or [0], side in winners)
        for side, names in partners.items()
    ]
