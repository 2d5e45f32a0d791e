"""What to ask when an entry meets a match that is not as its writer believed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from scoring.actions.entries import just_dealt_elsewhere
from scoring.actions.revisions import Ticket, changes_result
from scoring.models import Action, Match, MatchState, Revision
from scoring.rules.entries import Entry
from scoring.rules.replay import Row, replay
from scoring.rules.telling import tell_entry

from .board import outcome
from .changes import ToldChange, changes_since, position_now


@dataclass(frozen=True)
class Rival:
    """The entry that was saved in the place that the writer's would have taken."""

    row: Row
    words: str
    version: int
    others_follow: bool
    # What stands after it on the sheet, any of which could be the writer's deal.
    later: list[str]
    # Each is empty unless that answer would change a result.
    outcome_if_replaced: list[str]
    outcome_if_preceded: list[str]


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
    added = list(islice(_still_standing(match, changes), 2))
    rival = _rival(state, entry, *added[0], others_follow=len(added) > 1) if added else None
    news = [change.words for change in changes if not rival or _is_news(change.revision, ticket)]
    return Question(since, tell_entry(entry, state.sheet), news, rival)


def _is_news(revision: Revision, ticket: Ticket) -> bool:
    """Added entries are told with the rival, and a writer knows what they did themselves."""
    own = bool(ticket.device) and revision.device == ticket.device
    return revision.action != Action.ADDED and not own


def _still_standing(match: Match, changes: list[ToldChange]) -> Iterator[tuple[ToldChange, int]]:
    """The entries that these changes added, each with its position now."""
    for change in changes:
        if change.revision.action == Action.ADDED:
            added_at = len(change.state.sheet.entries)
            if number := position_now(match, change.revision.number, added_at):
                yield change, number


def _rival(
    state: MatchState, mine: Entry, change: ToldChange, number: int, *, others_follow: bool
) -> Rival:
    def outcome_with_mine(replaced: int) -> list[str]:
        entries = list(state.sheet.entries)
        entries[number - 1 : number - 1 + replaced] = [mine]
        score = replay(replace(state.sheet, entries=tuple(entries)))
        return outcome(score) if changes_result(state.score, score) else []

    def told(row: Row) -> str:
        same = " (the same as yours)" if row.entry == mine else ""
        return f"{row.label.lower()}: {tell_entry(row.entry, state.sheet)}{same}"

    row, *later = state.score.all_rows[number - 1 :]
    return Rival(
        row,
        tell_entry(row.entry, state.sheet),
        version=change.revision.number,
        others_follow=others_follow,
        later=[told(each) for each in later],
        outcome_if_replaced=outcome_with_mine(replaced=1),
        outcome_if_preceded=outcome_with_mine(replaced=0),
    )


def _version_seen(match: Match, ticket: Ticket) -> int:
    followed = match.revisions.keyed(ticket.after).first()
    return followed.number if followed else ticket.version or match.version - 1
