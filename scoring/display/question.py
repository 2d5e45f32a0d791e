"""What to ask when an entry meets a match that is not as its writer believed."""

from dataclasses import dataclass

from scoring.actions.entries import just_dealt_elsewhere
from scoring.actions.revisions import Ticket, changes_result
from scoring.models import Action, Match
from scoring.rules.entries import Entry
from scoring.rules.replay import Row, replay
from scoring.rules.telling import tell_entry

from .board import outcome
from .changes import changes_since


@dataclass(frozen=True)
class Rival:
    """The entry that was saved in the place that the writer's would have taken."""

    row: Row
    words: str
    version: int
    others_follow: bool
    outcome_if_replaced: list[str]


@dataclass(frozen=True)
class Question:
    since: int
    mine: str
    changes: list[str]
    rival: Rival | None


def question_for(match: Match, ticket: Ticket, entry: Entry, since: int | None) -> Question:
    """`since` is the version first seen, when a question has to be asked a second time."""
    latest = match.latest()
    state = latest.state()
    if since is None:
        since = _version_seen(match, ticket)
        if since == match.version and just_dealt_elsewhere(latest, state, ticket):
            since -= 1
    changes = changes_since(match, min(max(since, 1), match.version))
    added = [
        change
        for change in changes
        if change.revision.action == Action.ADDED
        and len(change.state.sheet.entries) <= len(state.sheet.entries)
    ]
    rival = None
    if added:
        row = state.score.all_rows[len(added[0].state.sheet.entries) - 1]
        entries = list(state.sheet.entries)
        entries[row.number - 1] = entry
        replaced = replay(state.sheet.with_entries(entries))
        rival = Rival(
            row,
            tell_entry(row.entry, state.sheet),
            version=added[0].revision.number,
            others_follow=len(added) > 1,
            outcome_if_replaced=outcome(replaced) if changes_result(state.score, replaced) else [],
        )
    others = [change.words for change in changes if not added or change is not added[0]]
    return Question(since, tell_entry(entry, state.sheet), others, rival)


def _version_seen(match: Match, ticket: Ticket) -> int:
    followed = match.revisions.keyed(ticket.after).first()
    return followed.number if followed else ticket.version or match.version - 1
