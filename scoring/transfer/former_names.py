"""Kept for callers of release 1.0.0. Importing reads the club's `FormerName`s."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from scoring.models import Club

from .repeats import sides_in


def names_now(
    club: Club, unknown: Collection[str], imported: Mapping[int, Collection[str]]
) -> dict[str, str]:
    """Who each unknown name has become, where that is certain. All names are `name_key`s.

    `imported` has the file's names for the club's matches that came from those very rows. A
    rename leaves no record, but shows there as one name gone and one name come.
    """
    merges = club.players.exclude(merged_into=None).values_list("key", "merged_into__key")
    merged = _agreed((old, new) for old, new in merges if old in unknown)
    renames = []
    for match, sides in sides_in(list(imported)).items():
        seated = {key for side in sides.values() for key in side}
        written = {merged.get(key, key) for key in imported[match]}
        if len(written - seated) == len(seated - written) == 1:
            renames.append(((written - seated).pop(), (seated - written).pop()))
    return _agreed((old, new) for old, new in renames if old in unknown) | merged


def keeping_apart(now: Mapping[str, str], tables: Iterable[Collection[str]]) -> dict[str, str]:
    """Leave out any name that would put one person in two seats at one of these tables."""
    clashing: set[str] = set()
    for table in tables if now else ():
        people = [now.get(key, key) for key in table]
        clashing.update(key for key in table if people.count(now.get(key, key)) > 1)
    return {old: new for old, new in now.items() if old not in clashing}


def _agreed(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    found = defaultdict(set)
    for old, new in pairs:
        found[old].add(new)
    return {old: new.pop() for old, new in found.items() if len(new) == 1}
