"""Taking up the rule that the highest total wins, when counting out has surprised a table."""

from dataclasses import replace

from scoring.models import Action, Match, MatchState, Revision
from scoring.rules.reading import Refusal
from scoring.rules.replay import Score
from scoring.rules.scotch_whist import ScotchWhist

from .revisions import Ticket, edit


def higher_total_lost(score: Score) -> bool:
    """Whether the game that has just ended was counted out by a side with fewer points."""
    if not isinstance(score.sheet.rules, ScotchWhist) or not score.games:
        return False
    game = score.games[-1]
    beaten = any(game.totals[side] < max(game.totals) for side in game.winners)
    return beaten and bool(game.rows[-1].tricks)


def play_highest_wins(match: Match, ticket: Ticket) -> Revision:
    def alter(state: MatchState) -> MatchState:
        rules = state.sheet.rules
        if not isinstance(rules, ScotchWhist):
            raise Refusal("Only Scotch Whist has that rule.")
        return replace(state, sheet=replace(state.sheet, rules=replace(rules, finish="highest")))

    return edit(match, ticket, Action.CHANGED, alter)
