"""Plausible matches of each game. The stronger side tends to win, and luck often says no."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import exp
from random import Random

from scoring.rules.cards import SUITS
from scoring.rules.reading import Json
from scoring.rules.scotch_whist import HONOUR_POINTS, ScotchWhist
from scoring.rules.sheet import Sheet
from scoring.rules.whist import HONOURS, TRICKS, Whist

_REVOKES = 0.006


@dataclass(frozen=True)
class Custom:
    """One way that the club plays, and how often. `deal` takes each side's skill."""

    weight: int
    game: str
    players: int
    sides: int
    rules: Json
    deal: Callable[[Random, Sheet, Sequence[float]], Json]


def _whist_deal(luck: Random, sheet: Sheet, skills: Sequence[float]) -> Json:
    cards = luck.gauss(0, 1)
    taken = min(TRICKS, max(0, round(TRICKS / 2 + 2.3 * cards + (skills[0] - skills[1]) / 2)))
    deal: Json = {"tricks": [taken, TRICKS - taken], "trump": luck.choice(list(SUITS))}
    if sheet.rules.as_json()["honours"]:
        held = sum(luck.gauss(0, 1) < cards / 2 for _ in HONOURS)
        deal["honours"] = [held, len(HONOURS) - held]
    if luck.random() < _REVOKES:
        deal["revokes"] = [{"side": luck.randrange(2)}]
    return deal


def _scotch_deal(luck: Random, sheet: Sheet, skills: Sequence[float]) -> Json:
    layout, sides = sheet.table.layout, range(sheet.table.sides)
    if luck.random() < _REVOKES:
        return {"revokes": [{"side": luck.choice(sides)}]}
    strengths = [exp(skill / 2 + luck.gauss(0, 0.3)) for skill in skills]
    takers = luck.choices(sides, strengths, k=layout.tricks)
    # Every card of the pack lies in some trick, the five honours among them.
    captors = luck.sample(takers * layout.players, len(HONOUR_POINTS))
    return {
        "tricks": [takers.count(side) for side in sides],
        "caught": dict(zip(HONOUR_POINTS, captors, strict=True)),
        "trump": luck.choice(list(SUITS)),
    }


CUSTOMS = [
    Custom(36, Whist.game, 4, 2, {}, _whist_deal),
    Custom(24, Whist.game, 4, 2, {"preset": "short"}, _whist_deal),
    Custom(3, Whist.game, 4, 2, {"preset": "long"}, _whist_deal),
    Custom(14, ScotchWhist.game, 4, 2, {}, _scotch_deal),
    Custom(4, ScotchWhist.game, 2, 2, {}, _scotch_deal),
    Custom(7, ScotchWhist.game, 3, 3, {}, _scotch_deal),
    Custom(4, ScotchWhist.game, 4, 4, {}, _scotch_deal),
    Custom(4, ScotchWhist.game, 5, 5, {}, _scotch_deal),
    Custom(4, ScotchWhist.game, 6, 3, {}, _scotch_deal),
]
