"""Results that are allowed, but that play alone would not give. They are often slips."""

from .entries import Result
from .scotch_whist import ScotchWhist
from .sheet import Sheet


def doubt_about(result: Result, sheet: Sheet) -> str:
    rules, highest = sheet.rules, max(result.totals)
    if highest > rules.target and highest >= rules.target + _most_in_a_deal(sheet):
        return f"a score of {highest} is out of reach in a game to {rules.target}."
    lowest_winner = min(result.totals[side] for side in result.winners)
    # The side that counts out first can have the lower total, but only once it has the target.
    counts_out = isinstance(rules, ScotchWhist) and rules.finish == "count_out"
    if lowest_winner < highest and not (counts_out and lowest_winner >= rules.target):
        return "the winner has the lower score."
    return ""


def _most_in_a_deal(sheet: Sheet) -> int:
    """With no penalty."""
    rules, table = sheet.rules, sheet.table
    for_tricks = max(worth.points for worth in rules.trick_worths(table.layout))
    held = max(map(max, rules.honour_holdings(table)), default=0)
    return (
        for_tricks * rules.counts_in_a_deal(table.layout) + held + sum(rules.catch_points.values())
    )
