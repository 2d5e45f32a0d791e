"""What the whole room sees of a drive, read once for every phone that asks."""

from dataclasses import dataclass, replace
from functools import lru_cache
from uuid import UUID

from scoring.models._drives import Drive, DriveCard
from scoring.rules._drives import drive as pure
from scoring.rules._drives.totals import CardScore

from ._store import as_played, cards_of, scores


@dataclass(frozen=True)
class Room:
    """Until the end, `scores` count only deals that every table is in with, so they compare.

    A table's later results are stored without a new room stamp, so `played` lacks them too.
    """

    cards: list[DriveCard]
    seat_names: list[str]
    played: pure.Drive
    scores: list[CardScore]
    # Those with a place, from the top. Nobody has one before the first scores.
    ranked: list[tuple[DriveCard, CardScore]]


def room_of(drive: Drive) -> Room:
    return _room(drive.uuid, drive.room_stamp)


@lru_cache(maxsize=8)
def _room(uuid: UUID, room_stamp: int) -> Room:
    drive = Drive.objects.get(uuid=uuid)
    cards = cards_of(drive)
    played = as_played(drive, cards)
    if played.rounds and not drive.finished:
        *earlier, last = played.rounds
        settled = last.deals_finished
        tables = tuple(replace(table, tricks=table.tricks[:settled]) for table in last.tables)
        played = replace(played, rounds=(*earlier, replace(last, tables=tables)))
    scored = scores(drive, cards, played)
    begun = any(score.total for score in scored)
    ranked = [pair for pair in zip(cards, scored, strict=True) if begun and pair[1].place]
    ranked.sort(key=lambda pair: (pair[1].place, pair[0].player.sort_key()))
    return Room(cards, [card.seat_name for card in cards], played, scored, ranked)


def is_secret(drive: Drive) -> bool:
    return drive.leaders_hidden and not drive.finished
