"""A stored deal, stopped after one of its tricks."""

from dataclasses import dataclass, replace

from scoring.rules.cards import Card
from scoring.rules.in_play import DealInPlay
from scoring.rules.play import by_hand

from .play import Pile, ToldTrick, pack_by_suit, piles_of, tell_trick
from .ring import Place, ring_of


@dataclass(frozen=True)
class Hand:
    """A player's cards in order, each marked "gone", "now" or "held"."""

    name: str
    side: int
    cards: list[tuple[Card, str]]


@dataclass(frozen=True)
class Step:
    trick: ToldTrick
    earlier: int | None
    later: int | None
    ring: list[Place]
    piles: list[Pile]
    hands: list[Hand]
    revokes: list[str]


def step_of(deal: DealInPlay, number: int) -> Step:
    trick, table = deal.tricks[number - 1], deal._seated
    leader = trick.seats[0]
    remarks = {leader: "led"} | {trick.winner: "led and won" if trick.winner == leader else "won"}
    return Step(
        trick=tell_trick(trick, deal),
        earlier=number - 1 or None,
        later=number + 1 if number < len(deal.tricks) else None,
        ring=ring_of(table, remarks, trick.winner, dict(trick.played())),
        piles=piles_of(replace(deal, cards=deal.cards[: number * deal.layout.players])),
        hands=[_hand(deal, seat, number) for seat in range(deal.layout.players)],
        revokes=[shown.told(table) for shown in deal.revokes if shown.trick == number],
    )


def _hand(deal: DealInPlay, seat: int, number: int) -> Hand:
    layout = deal.layout
    states = {
        card: "gone" if trick.number < number else "now" if trick.number == number else "held"
        for trick in by_hand(deal.tricks, layout)[(number - 1) // layout.hand_size]
        for player, card in trick.played()
        if player == seat
    }
    in_order = [card for suit in pack_by_suit(layout, deal.trump).values() for card in suit]
    cards = [(card, states[card]) for card in in_order if card in states]
    return Hand(deal._seated.names[seat], layout.side_of(seat), cards)
