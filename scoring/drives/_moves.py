"""Where a table's four will go, which its own result decides before the other tables are in."""

from dataclasses import replace
from functools import lru_cache
from uuid import UUID

from scoring.models._drives import Drive
from scoring.rules._drives.drive import TRICKS, Round
from scoring.rules._drives.moving import next_round
from scoring.rules.reading import Refusal

from ._store import as_played, cards_of


def tables_of(seating: Round) -> dict[int, int]:
    """Each card's table, or 0 for one that rests."""
    seated = {card: at for at, table in enumerate(seating.tables, 1) for card in table.seats}
    return dict.fromkeys(seating.resting, 0) | seated


def forecast(drive: Drive) -> tuple[dict[int, int], ...]:
    """`tables_of` the next round, if each side were to win this one. Empty if there is none."""
    return _forecast(drive.uuid, drive.room_stamp)


# Every table asks in the same second, and the answer holds until the room's stamp changes.
@lru_cache(maxsize=16)
def _forecast(uuid: UUID, room_stamp: int) -> tuple[dict[int, int], ...]:
    drive = Drive.objects.get(uuid=uuid)
    played = as_played(drive, cards_of(drive))
    if not played.rounds:
        return {}, {}
    *earlier, last = played.rounds
    forecasts = []
    for tricks in (TRICKS, 0):
        swept = (tricks,) * played.rules.deals_a_round
        ended = replace(last, tables=tuple(replace(each, tricks=swept) for each in last.tables))
        try:
            seating = next_round(replace(played, rounds=(*earlier, ended)))
        except Refusal:
            seating = None
        # When a table closes, who fills the empty seats depends on every table's result.
        closing = seating and len(seating.tables) < len(last.tables)
        unsure = closing and played.rules.movement in ("losers", "winners")
        forecasts.append(tables_of(seating) if seating and not unsure else {})
    return tuple(forecasts)
