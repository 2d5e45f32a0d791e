"""A revision read only as far as telling a change needs: its setup, and the entries that differ."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from scoring.actions._differences import difference
from scoring.models import MatchState, Player, Revision
from scoring.rules._stand_ins import read_stand_ins
from scoring.rules.reading import Json
from scoring.rules.replay import Row
from scoring.rules.sheet import MAX_ENTRIES, _is_deal, read_sheet


@dataclass(frozen=True)
class Outline:
    """The sheet of `state` need not hold the entries."""

    state: MatchState
    entries: list[Json]

    def rows(self, start: int, count: int) -> list[Row]:
        rows, deals = [], sum(map(_is_deal, self.entries[:start]))
        for number, written in enumerate(self.entries[start : start + count], start + 1):
            deals += _is_deal(written)
            entry = self.state.sheet.read_entry(written)
            rows.append(Row(number, deals if _is_deal(written) else None, entry))
        return rows


def outline_of(revision: Revision, players: Mapping[int, Player]) -> Outline:
    written = revision._named_sheet(players)
    entries, sheet = written["entries"], read_sheet(written | {"entries": [], "stand_ins": []})
    stand_ins = read_stand_ins(written.get("stand_ins", []), sheet.table, MAX_ENTRIES)
    return Outline(revision._state_of(replace(sheet, stand_ins=stand_ins), players), entries)


def differing_rows(
    before: Outline, after: Outline, position: int | None
) -> tuple[list[Row], list[Row]]:
    """The rows that went and those that came."""
    start, gone, come = difference(before.entries, after.entries, position)
    return before.rows(start, len(gone)), after.rows(start, len(come))
