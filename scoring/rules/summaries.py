"""The figures that a game's printed rules quote. The words are in its template."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from . import examples, scotch_whist, whist
from .base import Rules
from .cards import FULL_PACK, NO_TRUMPS, RANKS
from .replay import ScoredRow
from .scotch_whist import ScotchWhist
from .table import Layout
from .whist import Whist
from .words import counted, listed

Figures = dict[str, Any]

_MOST_TRUMPS_LISTED = 10


@dataclass(frozen=True)
class Edition:
    """Rules as the books give them, for every table that can play by them."""

    slug: str
    rules: Rules[Any]


def _editions() -> tuple[Edition, ...]:
    books: list[Rules[Any]] = [Whist.read({"preset": preset}) for preset in whist.PRESETS]
    books.append(ScotchWhist.read({}, scotch_whist.LAYOUTS[0]))
    return tuple(Edition(rules.title.lower().replace(" ", "-"), rules) for rules in books)


EDITIONS = _editions()


@dataclass(frozen=True)
class Packing:
    """How the pack is dealt to one number of players, with each way they can make sides."""

    layout: Layout
    ways: tuple[Layout, ...]

    @property
    def removed(self) -> str:
        pack, ranks = self.layout.pack, self.layout.plain_ranks
        cards = [card for card in FULL_PACK if card.rank in ranks and card not in pack]
        if len(cards) > 1:
            return f"{RANKS[cards[0].rank]}es"
        return listed(map(str, cards))

    @property
    def partnerships(self) -> str:
        return listed((way.partnerships for way in self.ways if way.side_size > 1), "or")


def figures_of(rules: Rules[Any], layout: Layout | None = None) -> Figures:
    """With a layout the figures are for that table alone, and otherwise for any."""
    return _FIGURES[rules.game](rules, layout)


def _whist_figures(rules: Whist, layout: Layout | None) -> Figures:
    return {
        "layout": whist.LAYOUT,
        "book_rules": Whist.read({"preset": rules.preset}),
        "book": whist.BOOK,
        "honours": whist.HONOURS,
        "honour_points": whist.HONOUR_POINTS,
        "one_short": rules.target - 1,
        "revoke_points": whist.REVOKE_POINTS,
        "has_choice_of_penalty": len(rules.laws.penalties) > 1,
        "trumps_listed": rules.trump_order[:_MOST_TRUMPS_LISTED],
        "trumps_unlisted": len(rules.trump_order[_MOST_TRUMPS_LISTED:]),
        "has_no_trumps": NO_TRUMPS in rules.trump_order,
        "values": _game_values(rules),
        "rubber_bonus": rules.rubber_points(0, 0),
        "bumper": whist.BUMPER,
        "example": _whist_example(rules),
    }


def _game_values(rules: Whist) -> list[Figures]:
    values = []
    by_value = groupby(
        range(rules.target), lambda lost: rules.game_value((rules.target, lost), [0])
    )
    for value, totals in by_value:
        if value is not None:
            losers = _span(list(totals))
            values.append({"value": value, "name": whist.VALUE_NAMES[value], "losers": losers})
    return values


def _span(numbers: Sequence[int]) -> str:
    if len(numbers) > 2:
        return f"{numbers[0]} to {numbers[-1]}"
    return listed(map(str, numbers), "or")


def _whist_example(rules: Whist) -> Figures:
    score = examples.whist_game(rules)
    table, game = score.sheet.table, score.games[0]
    return {
        "sides": table.side_names,
        "lines": [[_whist_cell(row, side) for side in range(table.sides)] for row in game.rows],
        "why": game.why,
        "value": game.value and whist.VALUE_NAMES[game.value],
    }


def _whist_cell(row: ScoredRow, side: int) -> Figures:
    seen = []
    if isinstance(deal := row.entry, whist.WhistDeal):
        seen.append(counted(deal.tricks[side], "trick"))
        if deal.honours and deal.honours[side] in whist.HONOUR_POINTS:
            seen.append(counted(deal.honours[side], "honour"))
    return {
        "seen": ", ".join(seen),
        "reasons": row.count.reasons[side],
        "total": row.count.totals[side],
    }


def _scotch_figures(rules: ScotchWhist, layout: Layout | None) -> Figures:
    layouts = [layout] if layout else rules.layouts
    by_players = (tuple(ways) for _, ways in groupby(layouts, lambda way: way.players))
    shown = layout or rules.layout_for(4, 2)
    by_hands = layout or rules.layout_for(2)
    points = scotch_whist.HONOUR_POINTS
    return {
        "layout": shown,
        "book_rules": ScotchWhist.read({}, shown),
        "packings": [Packing(ways[0], ways) for ways in by_players],
        "pack_size": max(len(way.pack) for way in rules.layouts),
        "honours": [{"name": RANKS[rank], "points": points[rank]} for rank in points],
        "honours_total": sum(points.values()),
        "counting_order": [RANKS.get(step, step) for step in scotch_whist.COUNTING_ORDER],
        "hand_count": examples.hand_count(by_hands) if by_hands.hands > 1 else None,
        "example": _scotch_example(rules, shown),
    }


def _scotch_example(rules: ScotchWhist, layout: Layout) -> Figures:
    score = examples.scotch_deal(rules, layout)
    earlier, row = score.rows
    deal = row.entry
    assert isinstance(deal, scotch_whist.ScotchDeal)
    lines = [
        {
            "name": name,
            "before": earlier.count.totals[side],
            "tricks": counted(sum(pile[side] for pile in deal.piles), "trick"),
            "cards": " + ".join(str(pile[side] * layout.players) for pile in deal.piles),
            "reasons": row.count.reasons[side],
            "after": row.count.totals[side],
        }
        for side, name in enumerate(score.sheet.table.side_names)
        if row.points[side]
    ]
    return {
        "dealt": layout.tricks * layout.side_size // rules.counts_in_a_deal(layout),
        "lines": lines,
        "why": row.count.why,
        "winner": score.sheet.table.named(score.winners),
    }


_FIGURES: Mapping[str, Callable[[Any, Layout | None], Figures]] = {
    Whist.game: _whist_figures,
    ScotchWhist.game: _scotch_figures,
}
