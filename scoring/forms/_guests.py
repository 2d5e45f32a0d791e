"""The names typed on a form, where a guest need not have one."""

from collections.abc import Sequence

from scoring.rules import reading
from scoring.rules.reading import Json, Refusal


def unused_guest_name(taken: Sequence[str]) -> str:
    keys = set(map(reading.name_key, taken))
    names = ["Guest", *(f"Guest {number}" for number in range(2, len(taken) + 2))]
    return next(name for name in names if reading.name_key(name) not in keys)


def read_people(given: Json, count: int) -> tuple[list[str], list[int]]:
    """The names of the first so many players, and the positions of the guests among them."""
    names = [given[f"player{number}"] for number in range(1, count + 1)]
    guests = [at for at in range(count) if given[f"guest{at + 1}"]]
    for at in guests:
        names[at] = names[at] or unused_guest_name(names)
    return [
        reading.name(name, f"The name of player {n}") for n, name in enumerate(names, 1)
    ], guests


def refuse_unseated(given: Json, count: int) -> None:
    """An old browser with no script shows every seat, so a name in any of them means a player."""
    number = count + 1
    while given["every_seat"] and f"player{number}" in given:
        if given[f"player{number}"]:
            raise Refusal(
                f"You chose {count} players, but {given[f'player{number}']} is player {number}."
                " Choose more players, or clear that name."
            )
        number += 1


def people_fields(names: Sequence[str], guests: Sequence[int]) -> Json:
    """The fields that `read_people` would read these from."""
    fields = {f"player{number}": name for number, name in enumerate(names, 1)}
    return fields | {f"guest{at + 1}": "on" for at in guests}
