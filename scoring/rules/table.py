"""Who sits where, and how the pack is dealt among them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from .cards import Card
from .reading import whole
from .words import listed, spelled

T = TypeVar("T")


@dataclass(frozen=True)
class Layout:
    """One way to play a game: so many players in so many sides, with this pack."""

    players: int
    sides: int
    pack: tuple[Card, ...]
    plain_ranks: tuple[str, ...]
    trump_ranks: tuple[str, ...]
    hands: int = 1

    @property
    def tricks(self) -> int:
        return len(self.pack) // self.players

    @property
    def hand_size(self) -> int:
        return self.tricks // self.hands

    @property
    def side_size(self) -> int:
        return self.players // self.sides

    @property
    def partnerships(self) -> str:
        if self.side_size == 1:
            return "each alone"
        groups = "pairs" if self.side_size == 2 else f"{spelled(self.side_size)}s"
        return f"{spelled(self.sides)} {groups}"

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def left_of(self, seat: int, places: int = 1) -> int:
        return (seat + places) % self.players


@dataclass(frozen=True)
class Table:
    """A layout with named players in its seats, clockwise from seat 0.

    `guests` lists the seats of those who are not members of the club.
    """

    layout: Layout
    names: tuple[str, ...]
    guests: tuple[int, ...] = ()

    @property
    def sides(self) -> int:
        return self.layout.sides

    @property
    def partners(self) -> list[tuple[str, ...]]:
        return in_sides(self.names, self.sides)

    @cached_property
    def side_names(self) -> tuple[str, ...]:
        return tuple(map(side_name, self.partners))

    def named(self, sides: Iterable[int]) -> str:
        return listed(self.side_names[side] for side in sides)

    def verb(self, plural: str) -> str:
        """Make a regular verb agree with one side: "Ann wins", but "Ann & Cal win"."""
        return plural + "s" if self.layout.side_size == 1 else plural

    def read_seat(self, value: object, what: str) -> int:
        return whole(value, what, 0, len(self.names) - 1)

    def read_side(self, value: object, what: str) -> int:
        return whole(value, what, 0, self.sides - 1)


def in_sides(by_seat: Iterable[T], sides: int) -> list[tuple[T, ...]]:
    """Group what is given in seat order by side. Partners sit evenly round the table."""
    seats = tuple(by_seat)
    return [seats[side::sides] for side in range(sides)]


def side_name(partners: Iterable[str]) -> str:
    return listed(partners, "&")
