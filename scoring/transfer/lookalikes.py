"""Kept for callers of release 1.0.0. Importing finds likely repeats in `_sorting_rows`."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from datetime import date

from .repeats import Held, sides_in

Totals = Sequence[Sequence[int]]


class Lookalikes:
    """Among some of the club's matches: the same day, and the same sides or the same scores."""

    def __init__(self, matches: Sequence[Held]) -> None:
        sides = sides_in([held.pk for held in matches])
        self._signs = {
            sign
            for held in matches
            for sign in _signs(held.day, list(sides.get(held.pk, {}).values()), held.totals)
        }

    def include(self, day: date, sides: Collection[Iterable[str]], totals: Totals) -> bool:
        return not self._signs.isdisjoint(_signs(day, sides, totals))


def _signs(day: date, sides: Collection[Iterable[str]], totals: Totals) -> Iterator[Hashable]:
    yield day, frozenset(map(frozenset, sides))
    # Another table could well have the same scores, so these count only with a shared player.
    scores = tuple(tuple(sorted(game)) for game in totals)
    yield from ((day, scores, player) for side in sides for player in side)
