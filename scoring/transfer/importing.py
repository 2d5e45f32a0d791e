"""Telling what a file is, and bringing it into a club, all or nothing."""

import json
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import IO
from zoneinfo import ZoneInfo

from scoring.actions import bulk, clubs
from scoring.actions.bulk import PastMatch
from scoring.drives._past import add_drive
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
        for season in plan.new_seasons:
            season.club = club
        # Somebody may have named one of them since the plan was made.
        Season.objects.bulk_create(plan.new_seasons, ignore_conflicts=True)
        if plan.takes_club:
            _take_name_and_zone(club, plan.contents)

    with bulk.hidden_batch(club, finish) as batch:
        if _imports(club) != imports:
            raise _Overtaken
        player = _add_players(plan, batch)
        for lot in bulk.lots(_new_matches(plan, batch, player, longer), _weight, _IN_MEMORY):
            bulk.add_matches(batch, lot)
        for position, drive in enumerate(plan.contents.drives if plan.new_drives else ()):
            bulk.keep_alive(batch)
            if position in plan.new_drives:
                add_drive(batch, drive, player)


def _add_players(plan: Plan, batch: Batch) -> Callable[[str, bool], Player]:
    """Gives the club's player for a name in the file, and whether it is a guest's."""
    members = bulk.players_named(batch, [*plan.new_players, *plan.known_players.values()])
    bulk.retire_new(batch, [name for name, retired in plan.contents.roll.items() if retired])
    guests = bulk.players_named(batch, plan.guests, guest=True)

    @cache
    def player(name: str, guest: bool) -> Player:
        if guest:
            return guests[name_key(name)]
        return members[name_key(plan.known_players.get(name, name))]

    return player


def _new_matches(
    plan: Plan, batch: Batch, player: Callable[[str, bool], Player], longer: dict[int, MatchState]
) -> Iterator[PastMatch]:
    """With the club's players, and their places in the club's calendar."""
    their_zone = plan.contents.zone(batch.club)
    our_zone = their_zone if plan.takes_club and plan.contents.time_zone else batch.club.zone

    def settled(state: MatchState, position: int) -> MatchState:
        day = state.day(their_zone)
        people = tuple(player(*person) for person in people_on(state.sheet))
        seats = len(state.sheet.table.names)
        return replace(
            state,
            players=people[:seats],
            stand_ins=people[seats:],
            played_at=plan.moments.get(position, state.played_at),
            # A late match keeps its day in a club that is in another time zone.
            played_on=state.played_on if state.day(our_zone) == day else day,
        )

    for position, match in enumerate(plan.contents.matches):
        bulk.keep_alive(batch)
        if position in plan.longer:
            longer[plan.longer[position]] = latest_state(match)
        elif position in plan.new:
            steps = [replace(step, state=settled(step.state, position)) for step in match.revisions]
            out = [player(each.name, each.guest) for each in match.sitting_out]
            yield replace(match, revisions=steps, sitting_out=out)


def _weight(match: PastMatch) -> int:
    return 100 + sum(1 + len(step.state.sheet.entries) for step in match.revisions)


def _take_name_and_zone(club: Club, contents: Contents) -> None:
    if club.name == clubs.DEFAULT_NAME:
        clubs.rename_club(club, contents.club_name)
    if contents.time_zone:
        clubs.set_time_zone(club, contents.time_zone)
