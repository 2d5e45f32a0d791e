"""Plausible matches of each game. The stronger side tends to win, and luck often says no."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from scoring.rules.games import GAMES
from scoring.rules.reading import Json
from scoring.rules.sheet import Sheet


@dataclass(frozen=True)
class Custom:
    """One way that the club plays, and how often. `deal` takes each side's skill."""

    weight: int
    game: str
    players: int
    sides: int
    rules: Json
    deal: Callable[[Random, Sheet, Sequence[float]], Json]


def _deal(luck: Random, sheet: Sheet, skills: Sequence[float]) -> Json:
    return sheet.rules.demo_deal(luck, sheet.table, skills)


CUSTOMS = [
    Custom(weight, game, players, sides, house_rules, _deal)
    for game, rules in GAMES.items()
    for weight, players, sides, house_rules in rules.demo_tables
]
