"""Taking off the club's list somebody who has never played."""

from django.db import transaction
from django.utils import timezone

from scoring.models import Player, Revision
from scoring.rules.reading import Refusal

from . import bulk, clubs


def has_played(player: Player) -> bool:
    return player.seats.exists() or player.club.matches.all()._stood_in_by(player).exists()


def why_kept(player: Player) -> str:
    """Blank if nothing that is stored names them."""
    if has_played(player):
        return f"{player.name} has played in a match, even if it has since been deleted."
    ids = {player.pk, *player.merged.values_list("pk", flat=True)}
    revisions = Revision.objects.filter(match__club=player.club)
    if any(
        ids.intersection(row) for row in revisions.values_list("player_ids", flat=True).iterator()
    ):
        return (
            f"{player.name} was once seated in a match, and its change log and Undo still need the"
            " name. Retire them, or merge them with the player who was meant."
        )
    return ""


@transaction.atomic
def remove_player(player: Player) -> None:
    club = player.club
    # Whoever seats a player holds this lock too, so one of the two waits and sees the other.
    clubs.lock(club)
    if not club.players.visible().filter(pk=player.pk).exists():
        raise Refusal(f"{player.name} has just been merged or removed.")
    hidden = club.batches.filter(published=False)
    if hidden.filter(touched_at__gt=timezone.now() - bulk.SILENCE).exists():
        raise Refusal("Matches are being imported. Try again when that has finished.")
    if reason := why_kept(player):
        raise Refusal(reason)
    # A stalled import may have this player in hand, so it must not wake and go on.
    hidden.update(touched_at=bulk._GIVEN_UP)
    ids = {player.pk, *player.merged.values_list("pk", flat=True)}
    waiting = club.matches.filter(sitting_out_ids__0__isnull=False)
    for pk, out in list(waiting.values_list("pk", "sitting_out_ids")):
        if ids.intersection(out):
            waiting.filter(pk=pk).update(sitting_out_ids=[each for each in out if each not in ids])
    club.players.filter(pk=player.pk).delete()
