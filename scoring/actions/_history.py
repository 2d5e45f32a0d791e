"""Reading a run of revisions. Each stores the whole sheet, so reading all would cost the square."""

from collections.abc import Iterator
from itertools import pairwise

from scoring.models import Action, Match, Revision
from scoring.rules.reading import Json

from ._differences import difference

# A sheet of 500 played deals takes over 2 MB once it is read.
_SHEETS_AT_A_TIME = 5


def revisions_between(match: Match, first: int, last: int) -> Iterator[Revision]:
    """Oldest first, with both ends. Their sheets share the entries that they have in common.

    An addition leaves the rest of the sheet alone, so only the last of a run of them is read.
    """
    span = match.revisions.filter(number__range=(first, last))
    runs = _runs_of_additions(list(span.order_by("number").defer("sheet")))
    entries: list[Json] = []
    for at in range(0, len(runs), _SHEETS_AT_A_TIME):
        some = runs[at : at + _SHEETS_AT_A_TIME]
        ends = span.filter(number__in=[run[-1].number for run in some])
        sheets = dict(ends.values_list("number", "sheet"))
        for run in some:
            if (sheet := sheets.get(run[-1].number)) is None:
                raise Revision.DoesNotExist
            start, gone, come = difference(entries, sheet["entries"], None)
            entries = [*entries[:start], *come, *entries[start + len(gone) :]]
            for length, revision in enumerate(run, len(entries) - len(run) + 1):
                revision.sheet = sheet | {"entries": entries[: max(0, length)]}
                yield revision


def _runs_of_additions(revisions: list[Revision]) -> list[list[Revision]]:
    runs = [revisions[:1]] if revisions else []
    for before, after in pairwise(revisions):
        if after.action != Action.ADDED or after.player_ids != before.player_ids:
            runs.append([])
        runs[-1].append(after)
    return runs
