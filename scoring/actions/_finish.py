"""Taking up the rule that the highest total wins, when counting out has surprised a table."""

from dataclasses import replace

from scoring.models import Action, Match, MatchState, Revision
from scoring.rules.games import GAMES
from scoring.rules.reading import Refusal
from scoring.rules.replay import Score
from scoring.rules.words import listed

from .revisions import Ticket, edit


def higher_total_lost(score: Score) -> bool:
    """Whether the game that has just ended was counted out by a side with fewer points."""
    if "highest" not in score.sheet.rules.finishes or not score.games:
        return False
    game = score.games[-1]
    beaten = any(game.totals[side] < max(game.totals) for side in game.winners)
    return beaten and bool(game.rows[-1].tricks)


def play_highest_wins(match: Match, ticket: Ticket) -> Revision:
    def alter(state: MatchState) -> MatchState:
        rules = state.sheet.rules
        if "highest" not in rules.finishes:
            games = listed(game.game_title for game in GAMES.values() if "highest" in game.finishes)
            raise Refusal(f"Only {games} has that rule.")
        rules = rules.read(rules.as_json() | {"finish": "highest"}, state.sheet.table.layout)
        return replace(state, sheet=replace(state.sheet, rules=rules))

    return edit(match, ticket, Action.CHANGED, alter)
