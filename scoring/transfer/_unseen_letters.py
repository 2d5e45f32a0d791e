"""A spreadsheet's names that differ from another only in what cannot be seen."""

from collections.abc import Iterable, Mapping

from scoring.rules._looks import look_of
from scoring.rules.reading import name_key

from .former_names import keeping_apart


def folded_names(
    names: Iterable[str], known: Mapping[str, str], tables: Iterable[Iterable[str]]
) -> dict[str, str]:
    """The name that each such `name_key` stands for. Two who share a table are two people."""
    first = {look_of(key): name for key, name in known.items()}
    folded = {
        key: first[look_of(key)]
        for name in names
        if (key := name_key(name)) not in known
        and name_key(first.setdefault(look_of(key), name)) != key
    }
    if not folded:
        return {}
    people = {key: name_key(name) for key, name in {**known, **folded}.items()}
    apart = keeping_apart(people, (set(map(name_key, table)) for table in tables))
    return {key: name for key, name in folded.items() if key in apart}
