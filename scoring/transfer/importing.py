"""Telling what a file is, and bringing it into a club, all or nothing."""

import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import IO
from zoneinfo import ZoneInfo

from scoring.actions import bulk, clubs
from scoring.actions.bulk import PastMatch
from scoring.models import Batch, Club, MatchState, Player, Season
from scoring.rules.reading import Refusal, name_key

from . import limits
from ._people import people_on
from .archive_reading import read_json
from .incoming import Answers, Contents, latest_state
from .plan import Plan, plan_import
from .spreadsheet import read_spreadsheet

# How much of a file is made ready to store at once, counted in entries.
_IN_MEMORY = 40_000
_DATABASE = b"SQLite format 3\0"


def read_file(file: IO[bytes], answers: Answers, zone: ZoneInfo) -> Contents:
    """What is in the file decides its kind, whatever it is called. It must stay open."""
    size = file.seek(0, os.SEEK_END)
    check_size(size)
    file.seek(0)
    start = file.read(4096)
    if start.startswith(_DATABASE):
        raise Refusal(
            "This looks like a backup, which is not imported."
            " To put it in place of every club’s scores, use the command “whist restore”."
        )
    if start.decode(json.detect_encoding(start), "ignore").lstrip().startswith("{"):
        return read_json(file)
    if size > limits.SPREADSHEET_BYTES:
        raise Refusal(
            f"A spreadsheet can be {limits.SPREADSHEET_BYTES // limits.MB} MB at most."
            " Split it, and import each part."
        )
    file.seek(0)
    return read_spreadsheet(file.read(), answers, zone)


def check_size(size: int) -> None:
    if not size:
        raise Refusal("This file is empty.")
    if size > limits.ARCHIVE_BYTES:
        raise Refusal(
            f"This file is too large. An archive can be {limits.ARCHIVE_BYTES // limits.MB} MB"
            f" at most, and a spreadsheet {limits.SPREADSHEET_BYTES // limits.MB} MB."
        )


def import_contents(club: Club, contents: Contents) -> Plan:
    while True:
        # Planning can be slow and holds no place, so another import may finish meanwhile.
        imports = _imports(club)
        plan = plan_import(club, contents)
        if not plan.adds_anything:
            return plan
        try:
            _carry_out(plan, club, imports)
        except _Overtaken:
            club.refresh_from_db()
        else:
            return plan


class _Overtaken(Exception):
    """Another import finished after the plan was made."""


def _imports(club: Club) -> int:
    return club.batches.filter(published=True).count()


def _carry_out(plan: Plan, club: Club, imports: int) -> None:
    longer: dict[int, MatchState] = {}

    def finish() -> None:
        for pk, state in longer.items():
            bulk.lengthen(club, pk, state)
        # Somebody may have named one of them since the plan was made.
        seasons = [
            Season(
                club=club,
                name=new.name,
                key=new.key,
                first_day=new.first_day,
                last_day=new.last_day,
            )
            for new in plan.new_seasons
        ]
        Season.objects.bulk_create(seasons, ignore_conflicts=True)
        if plan.takes_club:
            _take_name_and_zone(club, plan.contents)

    with bulk.hidden_batch(club, finish) as batch:
        if _imports(club) != imports:
            raise _Overtaken
        players = _players(batch, plan)
        for lot in bulk.lots(_new_matches(plan, batch, players, longer), _weight, _IN_MEMORY):
            bulk.add_matches(batch, lot)


def _players(batch: Batch, plan: Plan) -> dict[str, Player]:
    players = bulk.players_named(batch, [*plan.new_players, *plan.known_players.values()])
    bulk.retire_new(batch, [name for name, retired in plan.contents.roll.items() if retired])
    return players


def _new_matches(
    plan: Plan, batch: Batch, players: Mapping[str, Player], longer: dict[int, MatchState]
) -> Iterator[PastMatch]:
    seating = _Seating(
        plan, batch.club, players, bulk.players_named(batch, plan.guests, guest=True)
    )
    for position, match in enumerate(plan.contents.matches):
        bulk.keep_alive(batch)
        if position in plan.longer:
            longer[plan.longer[position]] = latest_state(match)
        elif position in plan.new:
            steps = [
                replace(step, state=seating.settle(step.state, position))
                for step in match.revisions
            ]
            out = [seating.player(each.name, each.guest) for each in match.sitting_out]
            yield replace(match, revisions=steps, sitting_out=out)


class _Seating:
    """Gives a state the club's players, and its place in the club's calendar."""

    def __init__(
        self, plan: Plan, club: Club, players: Mapping[str, Player], guests: Mapping[str, Player]
    ) -> None:
        self._plan = plan
        self._players = players
        self._guests = guests
        self.player = cache(self._player_named)
        self._their_zone = plan.contents.zone(club)
        takes_zone = plan.takes_club and plan.contents.time_zone
        self._our_zone = self._their_zone if takes_zone else club.zone

    def _player_named(self, name: str, guest: bool) -> Player:
        if guest:
            return self._guests[name_key(name)]
        return self._players[name_key(self._plan.known_players.get(name, name))]

    def settle(self, state: MatchState, position: int) -> MatchState:
        day = state.day(self._their_zone)
        people = tuple(self.player(*person) for person in people_on(state.sheet))
        seats = len(state.sheet.table.names)
        return replace(
            state,
            players=people[:seats],
            stand_ins=people[seats:],
            played_at=self._plan.moments.get(position, state.played_at),
            # A late match keeps its day in a club that is in another time zone.
            played_on=state.played_on if state.day(self._our_zone) == day else day,
        )


def _weight(match: PastMatch) -> int:
    return 100 + sum(1 + len(step.state.sheet.entries) for step in match.revisions)


def _take_name_and_zone(club: Club, contents: Contents) -> None:
    if club.name == clubs.DEFAULT_NAME:
        clubs.rename_club(club, contents.club_name)
    if contents.time_zone:
        clubs.set_time_zone(club, contents.time_zone)
