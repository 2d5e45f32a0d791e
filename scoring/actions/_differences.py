"""Where one revision's entries differ from those of the revision before."""

from collections.abc import Sequence

from scoring.rules.reading import Json


def difference(
    old: Sequence[Json], new: Sequence[Json], position: int | None
) -> tuple[int, Sequence[Json], Sequence[Json]]:
    """Where two sheets part, what went from there, and what came.

    Among entries that are alike, only the revision's `position` can say which came or went.
    """
    start, end, shortest = 0, 0, min(len(old), len(new))
    furthest = min(shortest, position - 1) if position else shortest
    while start < furthest and old[start] == new[start]:
        start += 1
    while start + end < shortest and old[-1 - end] == new[-1 - end]:
        end += 1
    return start, old[start : len(old) - end], new[start : len(new) - end]
