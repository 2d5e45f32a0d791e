"""What a pad shows for one table's deal, on the table's phone or the organiser's screen."""

from collections.abc import Mapping
from dataclasses import dataclass

from scoring.models._drives import DriveSitting
from scoring.rules._drives.drive import TRICKS, DriveRules, DriveTable
from scoring.rules._drives.moving import winners_at
from scoring.rules._drives.totals import BOOK
from scoring.rules.words import listed

Names = Mapping[int, str]


@dataclass(frozen=True)
class Pad:
    sitting: DriveSitting
    deal: int
    trump: str | None
    sides: tuple[str, ...]
    saved: int | None
    # It is the table's next deal to enter.
    due: bool

    @property
    def seats(self) -> str:
        return ".".join(map(str, self.sitting.seats))

    @property
    def keys(self) -> list[tuple[str, list[tuple[int, int]]]]:
        """For each side: its name, and its winning tricks, each with those of seats 0 and 2."""
        most = range(BOOK + 1, TRICKS + 1)
        return [
            (name, [(tricks, TRICKS - tricks if side else tricks) for tricks in most])
            for side, name in enumerate(self.sides)
        ]

    @property
    def told(self) -> str:
        return tell_tricks(self.saved, self.sides)


def pads_of(sitting: DriveSitting, rules: DriveRules, names: Names) -> list[Pad]:
    first = (sitting.round - 1) * rules.deals_a_round + 1
    saved = dict(enumerate(sitting.tricks))
    sides = sides_of(sitting.seats, names)
    return [
        Pad(sitting, deal, rules.trump_of(deal), sides, saved.get(at), at == len(saved))
        for at, deal in enumerate(range(first, first + rules.deals_a_round))
    ]


def sides_of(seats: list[int], names: Names) -> tuple[str, ...]:
    return tuple(listed((names[card] for card in seats[side::2]), "&") for side in (0, 1))


def tell_tricks(tricks: int | None, sides: tuple[str, ...]) -> str:
    if tricks is None:
        return "no result"
    return f"{sides[tricks <= BOOK]} took {max(tricks, TRICKS - tricks)} tricks"


def winning_side(sitting: DriveSitting) -> int:
    return winners_at(DriveTable((), tuple(sitting.tricks)))


def tell_moves(sitting: DriveSitting, tables: Mapping[int, int], names: Names) -> list[list[str]]:
    """For each of the four, their name and where they go. Nothing if that is not known."""
    words = {None: "has left", 0: "rests", sitting.table: "stays"}
    return [
        [names[card], words.get(tables.get(card), f"to table {tables.get(card)}")]
        for card in (sitting.seats if tables else ())
    ]
