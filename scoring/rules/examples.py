"""Released names. Each game's worked examples are with its printed figures."""

from ._scotch_whist_leaf import HandCount, hand_count, scotch_deal
from ._whist_leaf import whist_game

__all__ = ["HandCount", "hand_count", "scotch_deal", "whist_game"]
