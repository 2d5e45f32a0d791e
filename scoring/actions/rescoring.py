"""Rebuilding cached figures from the revisions, which are never touched."""

from django.db import transaction

from scoring.models import Club, Match

from . import checkpoints, figures


@transaction.atomic
def rebuild_match(club: Club, match_id: int) -> None:
    match = Match.objects.select_for_update(no_key=True).filter(pk=match_id).first()
    if match is None:
        return
    match.club = club
    match._advance_stamp()
    figures._save(match, match.latest().state())


@transaction.atomic
def forget_statistics(club: Club) -> None:
    checkpoints.forget_all(club)
