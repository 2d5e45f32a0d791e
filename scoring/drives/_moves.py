"""Where a table's four will go, which its own result decides before the other tables are in."""

from dataclasses import replace

from scoring.rules._drives.drive import TRICKS, Drive, Round
from scoring.rules._drives.moving import next_round
from scoring.rules.reading import Refusal

# Each card's table, or 0 for one that rests.
Tables = dict[int, int]


def tables_of(seating: Round) -> Tables:
    seated = {card: at for at, table in enumerate(seating.tables, 1) for card in table.seats}
    return dict.fromkeys(seating.resting, 0) | seated


def forecast(played: Drive) -> tuple[Tables, ...]:
    """The next round's tables, if each side were to win this one. Empty if there is none."""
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
