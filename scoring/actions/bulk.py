"""Adding many past matches: written hidden, a few at a time, and then published at once."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from scoring.models import Action, Batch, Club, Match, MatchState, Player, Revision
from scoring.rules import reading

from . import clubs, figures


@dataclass(frozen=True)
class PastRevision:
    state: MatchState
    made_at: datetime
    action: Action = Action.IMPORTED
    device_name: str = ""
    undo_to: int | None = None
    redo_to: int | None = None


@dataclass(frozen=True)
class PastMatch:
    revisions: Sequence[PastRevision]
    source_id: str = ""
    deleted_at: datetime | None = None


@contextmanager
def hidden_batch(club: Club) -> Iterator[Batch]:
    """Publish all that is added to the batch if the block ends well, and none of it if not."""
    batch = Batch.objects.create(club=club)
    try:
        yield batch
    except BaseException:
        discard(batch)
        raise
    with transaction.atomic():
        Batch.objects.filter(pk=batch.pk).update(published=True)
        figures.club_changed(club)


@transaction.atomic
def discard(batch: Batch) -> None:
    batch.matches.all().delete()
    batch.players.filter(seats=None).delete()
    batch.delete()


@transaction.atomic
def players_named(batch: Batch, names: Iterable[str]) -> dict[str, Player]:
    """The club's players by `name_key`, with any of these names that are new added hidden."""
    clubs.lock(batch.club)
    known = {player.key: player for player in batch.club.players.filter(merged_into=None)}
    for name in names:
        key = reading.name_key(name)
        if key not in known:
            known[key] = batch.club.players.create(name=reading.name(name), key=key, batch=batch)
    return known


def add_matches(batch: Batch, past: Sequence[PastMatch]) -> None:
    """Store these in one transaction. Pass a few hundred at most, as other writers must wait."""
    pairs = [(_match(batch, each), each.revisions[-1].state) for each in past]
    revisions = [
        _revision(match, number, step)
        for (match, _), each in zip(pairs, past, strict=True)
        for number, step in enumerate(each.revisions, 1)
    ]
    with transaction.atomic():
        Match.objects.bulk_create(match for match, _ in pairs)
        Revision.objects.bulk_create(revisions)
        figures.store_hidden(pairs)
        Batch.objects.filter(pk=batch.pk).update(touched_at=timezone.now())


def _match(batch: Batch, past: PastMatch) -> Match:
    latest = past.revisions[-1]
    match = Match(
        club=batch.club,
        batch=batch,
        game=latest.state.sheet.rules.game,
        version=len(past.revisions),
        changed_at=latest.made_at,
        deleted_at=past.deleted_at,
        source_id=past.source_id,
    )
    figures.fill(match, latest.state)
    return match


def _revision(match: Match, number: int, step: PastRevision) -> Revision:
    return Revision.of(
        step.state,
        match=match,
        number=number,
        action=step.action,
        made_at=step.made_at,
        device_name=step.device_name,
        undo_to=step.undo_to,
        redo_to=step.redo_to,
    )
