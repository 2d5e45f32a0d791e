"""One card's deals, as its holder would have written them down."""

from dataclasses import dataclass

from .drive import SEATS, TRICKS, Drive, Round
from .totals import BOOK, _plain


@dataclass(frozen=True)
class Line:
    """A rest has table 0 and no partner. `total` is the card's after this deal."""

    deal: int
    table: int
    partner: int | None
    score: float
    total: float


def seat_of(seating: Round, card: int) -> tuple[int, int] | None:
    """Its table, counting from 1, and its seat there."""
    for number, table in enumerate(seating.tables, 1):
        if card in table.seats:
            return number, table.seats.index(card)
    return None


def lines_of(drive: Drive, card: int) -> list[Line]:
    rules = drive.rules
    unscored = BOOK if rules.count == "odd_tricks" else 0
    lines: list[Line] = []
    for before, played in enumerate(drive.rounds):
        number, partner = 0, None
        scores = [rules.rest] * played.deals_finished if card in played.resting else []
        if found := seat_of(played, card):
            number, seat = found
            table = played.tables[number - 1]
            partner = table.seats[(seat + 2) % SEATS]
            taken = [TRICKS - tricks if seat % 2 else tricks for tricks in table.tricks]
            scores = [max(0, tricks - unscored) for tricks in taken]
        for deal, score in enumerate(scores, before * rules.deals_a_round + 1):
            total = score + (lines[-1].total if lines else 0)
            lines.append(Line(deal, number, partner, _plain(score), _plain(total)))
    return lines
