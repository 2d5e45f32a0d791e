"""Worked examples for the printed rules. Each is a sheet, scored like any other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from .base import Rules
from .reading import Json
from .replay import Score, replay
from .scotch_whist import HONOUR_POINTS, ScotchWhist
from .sheet import Sheet
from .table import Layout, Table
from .whist import LAYOUT, PRESETS, Whist

_NAMES = ("Ann", "Bea", "Cal", "Dev", "Eve", "Fay", "Gus", "Hal")
_TRICKS_ONLY: list[Json] = [{"tricks": [9, 4]}, {"tricks": [5, 8]}, {"tricks": [11, 2]}]
_WITH_HONOURS: list[Json] = [
    {"tricks": [10, 3], "honours": [1, 3]},
    {"tricks": [6, 7], "honours": [4, 0]},
    {"tricks": [7, 6]},
]
# More scoring sides than this would lengthen the example and teach nothing new.
_MOST_SCORERS = 3


@dataclass(frozen=True)
class HandCount:
    """One player's cards in each hand of a deal, and their worth by each way of counting."""

    layout: Layout
    captured: tuple[int, ...]
    by_hand: int
    by_deal: int


def whist_game(rules: Whist) -> Score:
    """The end of a game. The deals suit a preset's target, so a longer game starts part-way."""
    deals, preset = (_WITH_HONOURS, "short") if rules.honours else (_TRICKS_ONLY, "standard")
    start = rules.target - PRESETS[preset].target
    earlier = [{"adjust": [start, start // 2]}] if start > 0 else []
    return _scored(replace(rules, games_to_win=1, trump_order=()), LAYOUT, [*earlier, *deals])


def scotch_deal(rules: ScotchWhist, layout: Layout) -> Score:
    """A last deal, in which the Ten wins the game although the Jack makes a higher total."""
    scorers = min(layout.sides, _MOST_SCORERS)
    needs = [HONOUR_POINTS["10"], HONOUR_POINTS["A"], HONOUR_POINTS["J"]][:scorers]
    before = _padded([rules.target - needed for needed in needs], layout)
    counts = rules.counts_in_a_deal(layout)
    pile = _padded(_first_ahead(layout.tricks // counts, scorers), layout)
    piles = [pile[::-1] if hand % 2 else pile for hand in range(counts)]
    caught = {"10": 0, "J": 1, "A": 1, "K": 1, "Q": scorers - 1}
    deal = {"tricks": piles if counts > 1 else pile, "caught": caught}
    return _scored(replace(rules, games_to_win=1), layout, [{"adjust": before}, deal])


def hand_count(layout: Layout) -> HandCount:
    """A trick over a fair share in the first hand, and a trick under it in the second."""
    fair = layout.hand_size // layout.sides
    swings = [1, -1, 0][: layout.hands]
    piles = [[fair + swing, fair - swing, fair][: layout.sides] for swing in swings]
    whole_deal = [sum(tricks) for tricks in zip(*piles, strict=True)]
    return HandCount(
        layout,
        captured=tuple(pile[0] * layout.players for pile in piles),
        by_hand=_points_for_cards(layout, "hand", piles),
        by_deal=_points_for_cards(layout, "deal", whole_deal),
    )


def _points_for_cards(layout: Layout, count_cards: str, tricks: object) -> int:
    rules = ScotchWhist.read({"count_cards": count_cards}, layout)
    deal = {"tricks": tricks, "caught": dict.fromkeys(HONOUR_POINTS, 1)}
    return _scored(rules, layout, [deal]).totals[0]


def _first_ahead(tricks: int, sides: int) -> list[int]:
    first = tricks // sides + 1
    each, over = divmod(tricks - first, sides - 1)
    return [first, *(each + (side < over) for side in range(sides - 1))]


def _padded(figures: Sequence[int], layout: Layout) -> list[int]:
    return [*figures, *[0] * (layout.sides - len(figures))]


def _scored(rules: Rules[Any], layout: Layout, entries: Sequence[Json]) -> Score:
    sheet = Sheet(rules, Table(layout, _NAMES[: layout.players]))
    return replay(sheet.with_entries(map(sheet.read_entry, entries)))
