"""Recognising the matches that a club already has."""

import json
import uuid
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from scoring.models import Club, MatchState, Revision, Seat
from scoring.models.matches import players_by_id
from scoring.rules.reading import name_key
from scoring.rules.sheet import Sheet
from scoring.rules.table import in_sides

from ._people import people_on

# Ids made from a file's contents are stored, so neither this nor what is hashed may change.
_NAMESPACE = uuid.UUID("5b1f6f0e-8f0c-4d5e-9a57-3c1e2f7b9d41")
_AT_A_TIME = 2000

Outcome = tuple[Sequence[int], Sequence[int]]


def id_of_sheet(sheet: Sheet) -> str:
    written = sheet.as_json()
    written["players"] = [name_key(name) for name in sheet.table.names]
    for stand_in in written.get("stand_ins", ()):
        stand_in["name"] = name_key(stand_in["name"])
    return str(uuid.uuid5(_NAMESPACE, json.dumps(written, sort_keys=True)))


def id_of_games(mark: uuid.UUID, occurrence: int) -> str:
    """Matches that are alike in one file are told apart by counting them."""
    return str(uuid.uuid5(mark, str(occurrence)))


def marks_of(state: MatchState) -> list[uuid.UUID]:
    """A mark for the match as it stood after each game."""
    table = state.sheet.table
    sides = in_sides(map(name_key, table.names), table.sides)
    games = [(game.totals, game.winners) for game in state.score.games]
    return [
        _mark(state.played_on, state.sheet.rules.game, sides, games[:count])
        for count in range(1, len(games) + 1)
    ]


def _mark(
    day: date | None, game: str, sides: Iterable[Iterable[str]], games: Sequence[Outcome]
) -> uuid.UUID:
    """The same for the same games on one day, in whatever order the sides and partners come."""
    by_side = sorted(
        (sorted(keys), [(totals[side], side in winners) for totals, winners in games])
        for side, keys in enumerate(sides)
    )
    return uuid.uuid5(_NAMESPACE, json.dumps([str(day), game, by_side]))


@dataclass(frozen=True, slots=True)
class Held:
    """One of the club's matches."""

    pk: int
    day: date
    mark: uuid.UUID | None
    # Imported as results and nothing else, so that a longer spreadsheet may add games to it.
    can_grow: bool
    deleted: bool
    totals: tuple[tuple[int, ...], ...]
    played_at: datetime | None = None


class Holdings:
    """The club's matches, deleted ones included. Each can be claimed by one match of a file."""

    def __init__(self, club: Club, *, with_marks: bool) -> None:
        self._club = club
        self._by_id: dict[str, Held] = {}
        self._by_mark: defaultdict[uuid.UUID | None, list[Held]] = defaultdict(list)
        self.unclaimed: dict[int, Held] = {}
        after: int | None = 0
        while after is not None:
            after = self._load(after, with_marks)

    def claim_by_id(self, source_id: str) -> Held | None:
        held = self._by_id.get(source_id)
        if held:
            self.unclaimed.pop(held.pk, None)
        return held

    def claim_by_mark(self, mark: uuid.UUID, *, to_grow: bool = False) -> Held | None:
        alike = self._by_mark.get(mark, [])
        while alike and alike[-1].pk not in self.unclaimed:
            alike.pop()
        if alike and (alike[-1].can_grow or not to_grow):
            return self.unclaimed.pop(alike.pop().pk)
        return None

    def has_unclaimed(self, mark: uuid.UUID) -> bool:
        return any(held.pk in self.unclaimed for held in self._by_mark.get(mark, []))

    def has_sheet(self, sheet: Sheet) -> bool:
        """Whether this very sheet could have been downloaded from the club."""
        written = sheet.as_json()
        del written["players"]
        for stand_in in written.get("stand_ins", ()):
            del stand_in["name"]
        alike = Revision.objects.latest_in(self._club).filter(
            sheet=written, match__in=self._club.matches.visible()
        )
        tables = list(alike.values_list("player_ids", flat=True))
        today = players_by_id(pk for table in tables for pk in table)
        named = [self._known_as(name, guest) for name, guest in people_on(sheet)]
        return any(
            len(table) == len(named)
            and all(today[pk].pk in ids for pk, ids in zip(table, named, strict=True))
            for table in tables
        )

    def _known_as(self, name: str, guest: bool) -> set[int]:
        """Whoever has this name, or had it before a merge."""
        namesakes = self._club.players.filter(key=name_key(name), guest=guest)
        return {player.merged_into_id or player.pk for player in namesakes}

    def _load(self, after: int, with_marks: bool) -> int | None:
        """Read the next few, since SQLite cannot write during a read. Returns the last one read."""
        matches = self._club.matches.published().filter(pk__gt=after).order_by("pk")
        columns = ("pk", "uuid", "source_id", "day", "game", "summary", "deleted_at", "version")
        rows = list(matches.values_list(*columns, "played_at", named=True)[:_AT_A_TIME])
        if not rows:
            return None
        sides = sides_in([row.pk for row in rows]) if with_marks else {}
        for row in rows:
            games = [(game["totals"], game["winners"]) for game in row.summary["games"]]
            finished = [game for game in games if game[1]]
            marked = row.pk in sides and not row.deleted_at
            mark = _mark(row.day, row.game, sides[row.pk].values(), finished) if marked else None
            plain = not row.summary["deals"] and finished == games
            can_grow, totals = bool(row.source_id) and plain, tuple(tuple(t) for t, _ in finished)
            held = Held(
                row.pk, row.day, mark, can_grow, bool(row.deleted_at), totals, row.played_at
            )
            self.unclaimed[held.pk] = self._by_id[str(row.uuid)] = self._by_id[row.source_id] = held
            self._by_mark[mark].append(held)
        return int(rows[-1].pk)


def sides_in(matches: Sequence[int]) -> dict[int, dict[int, list[str]]]:
    """The `name_key`s of each side's players, in each of these matches."""
    sides: dict[int, dict[int, list[str]]] = {}
    for start in range(0, len(matches), _AT_A_TIME):
        seats = Seat.objects.filter(match__in=matches[start : start + _AT_A_TIME])
        for match, side, key in seats.values_list("match_id", "side", "player__key"):
            sides.setdefault(match, {}).setdefault(side, []).append(key)
    return sides
