"""Kept for callers of release 1.0.0. Importing uses `_layout` and `_roles`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from scoring.rules.reading import Refusal, quoted
from scoring.rules.words import listed

from . import limits
from ._layout import Row as Row
from ._layout import too_many_rows as too_many_rows
from ._roles import MOST_SIDES as MOST_SIDES
from ._roles import OWN, letters
from .sides import from_text

_REQUIRED = ("Date", "Side 1", "Score 1", "Side 2", "Score 2")
_LAYOUT = f"Its header row needs {listed(_REQUIRED)}, as in the blank spreadsheet."


def _heading(cell: str) -> str | None:
    return OWN.get(letters(cell))


@dataclass
class Grid:
    """The rows below a header. They can be read once."""

    header: list[str]
    rows: Iterator[Row]
    columns: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for index, cell in enumerate(self.header):
            if (heading := _heading(cell)) in self.columns:
                raise Refusal(f"Two columns are headed {heading}. Rename or remove one.")
            if heading:
                self.columns[heading] = index
            elif re.fullmatch(r"side ?\d+", cell.strip().lower()):
                raise Refusal(f"Sides go from 1 to {MOST_SIDES}, so there is no {quoted(cell)}.")

    @property
    def unused(self) -> list[str]:
        return [cell.strip() for cell in self.header if cell.strip() and not _heading(cell)]

    def filled_rows(self) -> Iterator[Row]:
        """Leaves out empty rows, ruled lines, and the header wherever it is repeated."""
        count = 0
        for number, cells in self.rows:
            if number > limits.LINES:
                raise too_many_rows()
            if "".join(cells).strip(" \t\r\n\xa0-=_:,;") and not self._is_header(cells):
                count += 1
                if count > limits.ROWS:
                    raise too_many_rows()
                yield number, cells

    def _is_header(self, cells: Sequence[str]) -> bool:
        index = self.columns["Date"]
        return (
            index < len(cells)
            and cells[index].strip().lower() == "date"
            and (
                [*map(_heading, cells)][: len(self.header)]
                == [*map(_heading, self.header)][: len(cells)]
            )
        )

    def by_heading(self, cells: Sequence[str]) -> dict[str, str]:
        """The cells that are not empty."""
        return {
            heading: from_text(text)
            for heading, index in self.columns.items()
            if index < len(cells) and (text := cells[index].strip())
        }


class NoHeader(Refusal):
    def __init__(self, found: Iterable[str] = ()) -> None:
        self.missing = [heading for heading in _REQUIRED if heading not in found]
        if len(self.missing) >= len(_REQUIRED) - 1:
            super().__init__(f"This is not an archive, a sheet or a list of games. {_LAYOUT}")
        else:
            super().__init__(
                f"This file has no column headed {listed(self.missing, 'or')}. {_LAYOUT}"
            )


def find_grid(rows: Iterator[Row]) -> Grid | NoHeader:
    """Look for the header among the first rows. The refusal names what the nearest one lacks."""
    nearest, titles = NoHeader(), 0
    for number, cells in rows:
        if cells:
            if {"Entry", "Players", "Tricks", "Won game"} <= set(cells):
                raise Refusal("This is a Deals export. Import the Archive or the Games export.")
            attempt = NoHeader({heading for cell in cells if (heading := _heading(cell))})
            if not attempt.missing:
                return Grid(cells, rows)
            nearest = min(nearest, attempt, key=lambda refusal: len(refusal.missing))
        titles += any(cells)
        if titles >= limits.TITLE_ROWS or number > 20 * limits.TITLE_ROWS:
            break
    return nearest
