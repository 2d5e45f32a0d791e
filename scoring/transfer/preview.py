"""A plan as a person checks it, before anything is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from zoneinfo import ZoneInfo

from scoring.display.listing import ListedSide
from scoring.drives._past import PastDrive
from scoring.models import Club, MatchState
from scoring.rules.reading import name_key
from scoring.rules.table import in_sides, side_name
from scoring.rules.words import _UNKNOWN

from ._people import seated_at
from .plan import Plan


@dataclass(frozen=True)
class ShownMatch:
    title: str
    day: date
    place: str
    finished: bool
    sides: list[ListedSide]


@dataclass(frozen=True)
class Preview:
    matches: list[ShownMatch]
    more: int
    # The file's spelling and the club's, where they differ, and then the rest.
    respelled: list[tuple[str, str]]
    same: list[str]
    drives: Sequence[PastDrive] = ()
    more_drives: int = 0


def preview_of(plan: Plan, club: Club) -> Preview:
    known = plan.known_players
    spellings = {name_key(name): name for name in plan.new_players}
    spellings |= {name_key(theirs): ours for theirs, ours in known.items()}
    zone = plan.contents.zone(club)
    shown = [_shown(state, zone, spellings) for state in plan.first_states.values()]
    return Preview(
        matches=shown,
        more=len(plan.new) - plan.deleted["match"] - len(shown),
        respelled=[(theirs, ours) for theirs, ours in known.items() if theirs != ours],
        same=[theirs for theirs, ours in known.items() if theirs == ours],
        drives=plan.first_drives,
        more_drives=len(plan.new_drives) - plan.deleted["drive"] - len(plan.first_drives),
    )


def _shown(state: MatchState, zone: ZoneInfo, spellings: dict[str, str]) -> ShownMatch:
    score, table = state.score, state.sheet.table
    shown = [name if guest else spellings[name_key(name)] for name, guest in seated_at(table)]
    sides = [
        ListedSide(
            side,
            side_name(names),
            [_UNKNOWN if game.unscored else game.totals[side] for game in score.games] or [0],
            side in score.winners,
        )
        for side, names in enumerate(in_sides(shown, table.sides))
    ]
    return ShownMatch(
        state.sheet.rules.title, state.day(zone), state.place, bool(score.winners), sides
    )
