"""Which revision brought each entry that is on the sheet now."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise

from scoring.models import Action, Match, Revision
from scoring.rules.reading import Json

from ._differences import difference
from ._history import revisions_between


@dataclass(frozen=True)
class Arrival:
    """`position` counts from 1. `touched_at` is when the entry was last written or corrected."""

    position: int
    revision: Revision
    first_written: Json
    touched_at: datetime

    def could_double(self, device: str) -> bool:
        """Whether this device might go on to enter it too. It knows what it inserted itself."""
        if self.revision.action == Action.INSERTED:
            return self.revision.device != device
        return self.revision.action in (Action.ADDED, Action.REDONE)


def arrivals_since(match: Match, version: int) -> list[Arrival]:
    """The entries that came after this version and still stand, in the order of the sheet."""
    revisions = list(revisions_between(match, max(1, min(version, match.version)), match.version))
    rows: list[Arrival | None] = [None] * len(revisions[0].sheet["entries"])
    for before, after in pairwise(revisions):
        start, gone, come = _difference(before, after)
        if len(gone) == len(come):
            for at in range(start, start + len(come)):
                if row := rows[at]:
                    rows[at] = replace(row, touched_at=after.made_at)
        else:
            rows[start : start + len(gone)] = [
                Arrival(0, after, written, after.made_at) for written in come
            ]
    return [replace(row, position=at) for at, row in enumerate(rows, 1) if row]


def position_of(match: Match, revision: Revision) -> int | None:
    """Where the entry that this revision wrote stands now, through any Undo and Redo."""
    revisions = revisions_between(match, revision.number - 1, match.version)
    positions: dict[int | None, int | None] = {}
    for before, after in pairwise(revisions):
        start, gone, come = _difference(before, after)
        position = positions.get(before.number)
        if after.number == revision.number:
            position = start + 1 if come else None
        elif after.action in (Action.UNDONE, Action.REDONE):
            undone = after.action == Action.UNDONE
            position = positions.get(before.undo_to if undone else before.redo_to)
        elif position and position > start and len(gone) != len(come):
            position = position + len(come) - len(gone) if position > start + len(gone) else None
        positions[after.number] = position
    return positions.get(match.version)


def _difference(before: Revision, after: Revision) -> tuple[int, Sequence[Json], Sequence[Json]]:
    return difference(before.sheet["entries"], after.sheet["entries"], after.position)
