"""Putting a spreadsheet's new rows in their places among those of the day that are already here."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

_STEP = timedelta(seconds=1)


class DayRow(NamedTuple):
    """`moment` is the club's for a match that it holds. A new one has the moment it would take."""

    position: int
    moment: datetime
    held: bool


def moments_of_new(rows: Sequence[DayRow]) -> Iterator[tuple[int, datetime]]:
    """Each new row follows the row above it, and comes before the next that the club holds."""
    above: datetime | None = None
    waiting: list[DayRow] = []
    for row in rows:
        if not row.held:
            waiting.append(row)
            continue
        start, end = row.moment - _STEP, row.moment
        if above:
            # If the two have been put the other way round since, the row above decides.
            start, end = (max(start, above), end) if above < end else (above, above + _STEP)
        for count, new in enumerate(waiting, 1):
            yield new.position, start + (end - start) * count / (len(waiting) + 1)
        above, waiting = row.moment, []
    for new in waiting:
        above = max(new.moment, above + _STEP) if above else new.moment
        yield new.position, above
