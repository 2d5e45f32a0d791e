"""Stand-ins, who take a seat part way through a match. No score depends on them."""

from dataclasses import dataclass

from . import reading
from .reading import Json, Refusal
from .table import Table

MAX_STAND_INS = 50


@dataclass(frozen=True)
class StandIn:
    """`after` is how many entries were on the sheet when they sat down."""

    name: str
    seat: int
    after: int
    guest: bool = False

    def as_json(self) -> Json:
        written = {"name": self.name, "seat": self.seat, "after": self.after}
        return written | ({"guest": True} if self.guest else {})


def read_stand_ins(value: object, table: Table, entries: int) -> tuple[StandIn, ...]:
    stand_ins: list[StandIn] = []
    for written in reading.listing(value, "The stand-ins", MAX_STAND_INS):
        given = reading.mapping(written, "A stand-in", ("name", "seat", "after", "guest"))
        stand_in = StandIn(
            reading.name(given.get("name"), "A stand-in’s name"),
            table.read_seat(given.get("seat"), "A stand-in’s seat"),
            reading.whole(given.get("after"), "The entries before a stand-in", 0, entries),
            reading.flag(given.get("guest", False), "Whether a stand-in is a guest"),
        )
        if stand_ins and stand_in.after < stand_ins[-1].after:
            raise Refusal("The stand-ins must be listed in the order that they sat down.")
        stand_ins.append(stand_in)
    return tuple(stand_ins)
