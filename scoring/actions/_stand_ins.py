"""Somebody takes a seat part way through a match."""

from dataclasses import replace

from django.db import transaction

from scoring.models import Action, Match, MatchState, Revision, Status
from scoring.rules import reading
from scoring.rules._stand_ins import MAX_STAND_INS, StandIn
from scoring.rules.reading import Refusal

from . import clubs
from .players import seat_players
from .revisions import Ticket, edit


@transaction.atomic
def stand_in(
    match: Match, ticket: Ticket, seat: int, name: str, *, guest: bool = False
) -> Revision:
    """From the next entry on. The match stays with those who began it."""
    clubs.lock(match.club)

    def alter(state: MatchState) -> MatchState:
        sheet, now = state.sheet, state.sheet._table_after()
        now.read_seat(seat, "The seat")
        if match.status != Status.PLAYING:
            raise Refusal("Somebody can stand in only while the match is being played.")
        if len(sheet.stand_ins) == MAX_STAND_INS:
            raise Refusal(f"A match can have {MAX_STAND_INS} stand-ins at most.")
        if reading.name_key(reading.name(name)) in map(reading.name_key, now.names):
            raise Refusal(
                f"{name} is already at the table. If they are two people, add an initial."
            )
        [player] = seat_players(match.club, [name], [0] if guest else [])
        arrival = StandIn(player.name, seat, len(sheet.entries), guest)
        sheet = replace(sheet, stand_ins=(*sheet.stand_ins, arrival))
        return replace(state, sheet=sheet, stand_ins=(*state.stand_ins, player))

    return edit(match, ticket, Action.CHANGED, alter)
