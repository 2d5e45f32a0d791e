"""Kept for callers of release 1.0.0. Importing uses `_recognising` and `_signs`."""

import uuid
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from scoring.models import Club, MatchState, Seat
from scoring.rules.reading import name_key
from scoring.rules.sheet import Sheet
from scoring.rules.table import in_sides

from ._archive_plan import has_sheet
from ._recognising import _AT_A_TIME, holdings
from ._signs import id_of_games as id_of_games
from ._signs import id_of_sheet as id_of_sheet
from ._signs import mark_of, sign_of

Outcome = tuple[Sequence[int], Sequence[int]]


def marks_of(state: MatchState) -> list[uuid.UUID]:
    """A mark for the match as it stood after each game."""
    table, game = state.sheet.table, state.sheet.rules.game
    sides = in_sides(map(name_key, table.names), table.sides)
    signs = [sign_of(state.played_on, game, sides, g.totals, g.winners) for g in state.score.games]
    return [mark_of(signs[:count]) for count in range(1, len(signs) + 1)]


@dataclass(frozen=True, slots=True)
class Held:
    """One of the club's matches."""

    pk: int
    day: date
    mark: uuid.UUID | None
    # Imported as results and nothing else, so that a longer spreadsheet may add games to it.
    can_grow: bool
    deleted: bool
    totals: tuple[tuple[int, ...], ...]


class Holdings:
    """The club's matches, deleted ones included. Each can be claimed by one match of a file."""

    def __init__(self, club: Club, *, with_marks: bool) -> None:
        self._club = club
        self._by_id: dict[str, Held] = {}
        self._by_mark: defaultdict[uuid.UUID | None, list[Held]] = defaultdict(list)
        self.unclaimed: dict[int, Held] = {}
        summaries = dict(club.matches.published().values_list("pk", "summary"))
        for id_, each in holdings(club).items():
            if not (each.day and each.played_at and each.pk in summaries):
                continue
            if each.pk not in self.unclaimed:
                marked = with_marks and each.games and not each.deleted
                mark = mark_of(each.games) if marked else None
                totals = tuple(
                    tuple(g["totals"]) for g in summaries[each.pk]["games"] if g["winners"]
                )
                held = Held(each.pk, each.day, mark, bool(each.grows_from), each.deleted, totals)
                self.unclaimed[each.pk] = held
                self._by_mark[mark].append(held)
            self._by_id[id_] = self.unclaimed[each.pk]

    def claim_by_id(self, source_id: str) -> Held | None:
        held = self._by_id.get(source_id)
        if held:
            self.unclaimed.pop(held.pk, None)
        return held

    def claim_by_mark(self, mark: uuid.UUID, *, to_grow: bool = False) -> Held | None:
        alike = self._by_mark.get(mark, [])
        while alike and alike[-1].pk not in self.unclaimed:
            alike.pop()
        if alike and (alike[-1].can_grow or not to_grow):
            return self.unclaimed.pop(alike.pop().pk)
        return None

    def has_unclaimed(self, mark: uuid.UUID) -> bool:
        return any(held.pk in self.unclaimed for held in self._by_mark.get(mark, []))

    def has_sheet(self, sheet: Sheet) -> bool:
        """Whether this very sheet could have been downloaded from the club."""
        merged = self._club.players.exclude(merged_into=None).values_list("key", "merged_into__key")
        return has_sheet(self._club, sheet, dict(merged))


def sides_in(matches: Sequence[int]) -> dict[int, dict[int, list[str]]]:
    """The `name_key`s of each side's players, in each of these matches."""
    sides: dict[int, dict[int, list[str]]] = {}
    for start in range(0, len(matches), _AT_A_TIME):
        seats = Seat.objects.filter(match__in=matches[start : start + _AT_A_TIME])
        for match, side, key in seats.values_list("match_id", "side", "player__key"):
            sides.setdefault(match, {}).setdefault(side, []).append(key)
    return sides
