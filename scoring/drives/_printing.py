"""What is printed before play: each table's code, and each player's score card."""

from contextlib import suppress
from dataclasses import replace

from scoring.actions.revisions import Ticket
from scoring.models._drives import Drive
from scoring.models.clubs import new_secret
from scoring.rules._drives import drive as pure
from scoring.rules._drives.moving import next_round
from scoring.rules.reading import Refusal

from ._writing import Done, write


def replace_code(drive: Drive, ticket: Ticket, table: int | None) -> None:
    """A table's page checks its link on every request, so one that is open is shut out too."""

    def act() -> Done:
        station = next((each for each in drive.stations.all() if each.table == table), None)
        if station is None:
            raise Refusal("Choose a table.")
        station.secret = new_secret()
        station.save(update_fields=["secret"])
        return Done("new_code", {"table": table})

    write(drive, ticket, act)


def foreseen(played: pure.Drive) -> list[dict[int, tuple[int, int | None]]]:
    """For each round that can be known: each card's table and partner, or 0 and None to rest.

    Results do not affect a mixer, so it is played out. Any other has only its first round.
    """
    wanted = played.rules.rounds if played.rules.movement == "mixer" else 1
    any_result = (pure.TRICKS,) * played.rules.deals_a_round

    def ended(seating: pure.Round) -> pure.Round:
        tables = tuple(replace(table, tricks=any_result) for table in seating.tables)
        return replace(seating, tables=tables)

    rounds = tuple(map(ended, played.rounds[:wanted]))
    with suppress(Refusal):
        while len(rounds) < wanted and (seating := next_round(replace(played, rounds=rounds))):
            rounds += (ended(seating),)
    plan = []
    for each in rounds:
        places: dict[int, tuple[int, int | None]] = dict.fromkeys(each.resting, (0, None))
        for at, table in enumerate(each.tables, 1):
            for seat, card in enumerate(table.seats):
                places[card] = at, table.seats[seat - 2]
        plan.append(places)
    return plan
