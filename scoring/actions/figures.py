"""Everything that is cached from a match's latest revision, and could be rebuilt from it."""

from collections.abc import Sequence

from scoring.models import Club, Match, MatchState, Seat, Status


def fill(match: Match, state: MatchState) -> None:
    """Set the match's cached fields. The caller saves it."""
    score = state.score
    unfinished = Status.ABANDONED if state.abandoned else Status.PLAYING
    match.status = Status.FINISHED if score.winners else unfinished
    match.played_at = state.played_at
    match.day = state.day(match.club.zone)
    match.place = state.place
    match.note = state.note
    match.summary = {
        "title": state.sheet.rules.title,
        "games": [
            {"totals": list(game.totals), "winners": list(game.winners)} for game in score.games
        ],
        "winners": list(score.winners),
        "deals": score.deals,
    }


def store(match: Match, state: MatchState) -> None:
    """Bring the seats up to date with a match that has just been filled and saved."""
    seats = _seats(match, state)
    stored = match.seats.values_list("player_id", "side", "won")
    if list(stored) != [(seat.player_id, seat.side, seat.won) for seat in seats]:
        match.seats.all().delete()
        Seat.objects.bulk_create(seats)


def store_hidden(matches: Sequence[tuple[Match, MatchState]]) -> None:
    """Store the seats of new matches in a batch that is not yet published."""
    Seat.objects.bulk_create(seat for match, state in matches for seat in _seats(match, state))


def club_changed(club: Club) -> None:
    """Call, in the same transaction, after a change to many matches that made no revisions."""
    club.matches.filter(status=Status.PLAYING).touch()


def _seats(match: Match, state: MatchState) -> list[Seat]:
    sides = [state.sheet.table.layout.side_of(seat) for seat in range(len(state.players))]
    winners = state.score.winners
    return [
        Seat(match=match, position=seat, side=side, player=player, won=side in winners)
        for seat, (side, player) in enumerate(zip(sides, state.players, strict=True))
    ]
