"""Who has been playing at one table, and for how long without a rest."""

from dataclasses import dataclass
from itertools import takewhile

from scoring.models import Match, Player
from scoring.models._sittings import Sitting, sittings_up_to


@dataclass(frozen=True)
class Evening:
    """`names` has the last match's players in their seats, and then those who are waiting."""

    names: list[str]
    runs: dict[str, int]
    guests: tuple[int, ...] = ()


def _evening_of(sittings: list[Sitting]) -> Evening:
    # Everybody, back to the last cut that left someone out: it knew who was there.
    people: dict[str, Player] = {}
    for sitting in sittings:
        if sitting is sittings[0] or sitting.out or sitting.played:
            for each in [*sitting.seated, *sitting.out]:
                people.setdefault(each.key, each)
        if sitting.out:
            break
    tables = [{each.key for each in sitting.seated} for sitting in sittings if sitting.played]
    return Evening(
        [each.name for each in people.values()],
        {key: _run(key, tables) for key in people},
        tuple(at for at, each in enumerate(people.values()) if each.guest),
    )


def _run(key: str, tables: list[set[str]]) -> int:
    return len(list(takewhile(lambda table: key in table, tables)))


# Released. Whist's own views load the sittings themselves.
def evening_up_to(last: Match) -> Evening:
    return _evening_of(sittings_up_to(last))
