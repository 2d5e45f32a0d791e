"""Everyone whom a file's match names. A guest and a member can have the same name."""

from collections.abc import Iterator

from scoring.actions.bulk import PastMatch
from scoring.drives._past import Person
from scoring.rules import reading
from scoring.rules.sheet import Sheet
from scoring.rules.table import Table


def seated_at(table: Table) -> list[Person]:
    return [(name, seat in table.guests) for seat, name in enumerate(table.names)]


def people_on(sheet: Sheet) -> list[Person]:
    """Those who began the match and then its stand-ins, as a revision keeps them."""
    return [*seated_at(sheet.table), *((each.name, each.guest) for each in sheet.stand_ins)]


def people_in(match: PastMatch) -> Iterator[Person]:
    for step in match.revisions:
        yield from people_on(step.state.sheet)
    yield from ((player.name, player.guest) for player in match.sitting_out)


def check_seats(table: Table) -> None:
    """A rename can give a member the name of a guest at the same table."""
    for kind in (False, True):
        reading.check_different([name for name, guest in seated_at(table) if guest == kind])
