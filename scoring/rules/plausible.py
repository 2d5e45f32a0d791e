"""Results that are allowed, but that play alone would not give. They are often slips."""

from .entries import Result
from .sheet import Sheet


def doubt_about(result: Result, sheet: Sheet) -> str:
    rules, highest = sheet.rules, max(result.totals)
    if highest > rules.target and highest >= rules.target + rules.most_in_a_deal(sheet.table):
        return f"a score of {highest} is out of reach in a game to {rules.target}."
    lowest_winner = min(result.totals[side] for side in result.winners)
    if lowest_winner < highest and not rules.can_win_from_behind(lowest_winner):
        return "the winner has the lower score."
    return ""
