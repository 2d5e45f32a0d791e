"""The games that can be scored, by their names in a sheet."""

from typing import Any

from .base import Rules
from .scotch_whist import ScotchWhist
from .whist import Whist

GAMES: dict[str, type[Rules[Any]]] = {Whist.game: Whist, ScotchWhist.game: ScotchWhist}
