from .clubs import Batch, Club, Link, Player, Role
from .matches import Action, Match, Revision, Status
from .seats import Seat
from .state import MatchState

__all__ = [
    "Action",
    "Batch",
    "Club",
    "Link",
    "Match",
    "MatchState",
    "Player",
    "Revision",
    "Role",
    "Seat",
    "Status",
]
