"""What to ask when an Undo, or another single tap, meets a match that has changed."""

from dataclasses import dataclass

from scoring.actions._aims import change_at_stake
from scoring.actions._arrivals import arrivals_since, position_of
from scoring.actions.revisions import Ticket
from scoring.models import Action, Match, Revision
from scoring.rules.replay import Row
from scoring.rules.telling import tell_entry

from .changes import _news_since, _told_since
from .question import _version_seen


@dataclass(frozen=True)
class StepQuestion:
    changes: list[str]
    # The change that the step would now take back or bring back.
    effect: str
    # The entry that an Undo was meant for, if later changes stand on top of it.
    buried: Row | None
    buried_words: str
    # Whatever waits behind the step must still be asked about entries after this version.
    unmet_after: int | None


def step_question(match: Match, ticket: Ticket, name: str, aimed: Revision | None) -> StepQuestion:
    latest, seen = match.latest(), _version_seen(match, ticket)
    state = latest.state()
    affected = change_at_stake(match, name)
    buried = None
    if name == "undo" and aimed and aimed.action == Action.ADDED and aimed.number != affected:
        position = position_of(match, aimed)
        buried = state.score.all_rows[position - 1] if position else None
    unmet = [each for each in arrivals_since(match, seen) if each.could_double(ticket.device)]
    return StepQuestion(
        changes=_news_since(match, max(1, min(seen, match.version - 1))),
        effect=_told_since(match, affected - 1, affected)[0].words if affected else "",
        buried=buried,
        buried_words=tell_entry(buried.entry, state.sheet, buried.number) if buried else "",
        unmet_after=seen if unmet else None,
    )
