"""The one list of the games. All else is found from it: see docs/adding-a-game.md."""

from typing import Any

from .base import Rules
from .scotch_whist import ScotchWhist
from .whist import Whist

GAMES: dict[str, type[Rules[Any]]] = {
    Whist.game: Whist,
    ScotchWhist.game: ScotchWhist,
}
# The game that is meant where none is named.
_USUAL_GAME = next(iter(GAMES.values()))
_WITH_COMPANION = {name: game for name, game in GAMES.items() if game.has_companion}
