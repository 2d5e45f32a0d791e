"""What an Undo, a Redo or a waiting correction is aimed at: the revision that made a change."""

from scoring.models import Match, Revision


def aimed_revision(match: Match, aim: str) -> Revision | None:
    """A phone names a change by its number, or by its key while it knows no number."""
    if aim.isdecimal() and len(aim) < 8:
        return match.revisions.filter(number=int(aim)).first()
    return match.revisions.keyed(aim).first()


def change_at_stake(match: Match, step: str) -> int | None:
    """The number of the change that "undo" would take back, or "redo" bring back."""
    latest = match.latest()
    undo_to = latest.undo_to if step == "undo" else None
    if step == "redo" and latest.redo_to:
        undo_to = match.revisions.values_list("undo_to", flat=True).get(number=latest.redo_to)
    # Every change can be undone to the revision just before it, and steps carry that along.
    return undo_to and undo_to + 1
