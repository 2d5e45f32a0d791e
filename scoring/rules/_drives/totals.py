"""Each card's total and place."""

from bisect import bisect_right
from dataclasses import dataclass

from .drive import TRICKS, Drive

BOOK = 6


@dataclass(frozen=True)
class CardScore:
    """Level totals share a place, and a withdrawn card has none."""

    total: float
    halves: tuple[float, float]
    place: int | None


def scores_of(drive: Drive) -> list[CardScore]:
    rules = drive.rules
    first_half = (rules.deals + 1) // 2
    unscored = BOOK if rules.count == "odd_tricks" else 0
    halves: list[list[float]] = [[0, 0] for _ in drive.cards]
    for number, played in enumerate(drive.rounds):
        before = number * rules.deals_a_round
        for table in played.tables:
            for deal, tricks in enumerate(table.tricks, before):
                for seat, card in enumerate(table.seats):
                    taken = TRICKS - tricks if seat % 2 else tricks
                    halves[card][deal >= first_half] += max(0, taken - unscored)
        for deal in range(before, before + played.deals_finished):
            for card in played.resting:
                halves[card][deal >= first_half] += rules.rest
    return placed(halves, set(drive.withdrawn))


def placed(halves: list[list[float]], withdrawn: set[int]) -> list[CardScore]:
    ranked = sorted(sum(each) for card, each in enumerate(halves) if card not in withdrawn)
    scores = []
    for card, (first, second) in enumerate(halves):
        ahead = len(ranked) - bisect_right(ranked, first + second)
        place = None if card in withdrawn else ahead + 1
        scores.append(CardScore(_plain(first + second), (_plain(first), _plain(second)), place))
    return scores


def _plain(score: float) -> float:
    """Two rests of 6.5 are written 13, not 13.0."""
    return score if score % 1 else int(score)
