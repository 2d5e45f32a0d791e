"""The cards that a player has, shares or has been handed."""

from django.db.models import Q, QuerySet

from scoring.models import Player
from scoring.models._drives import Drive, DriveCard, DriveQuerySet


def cards_with(player: Player) -> QuerySet[DriveCard]:
    return DriveCard.objects.filter(Q(player=player) | Q(sharer=player) | Q(holder=player))


def drives_with(player: Player) -> DriveQuerySet:
    """Hidden and deleted ones too."""
    return Drive.objects.filter(pk__in=cards_with(player).values("drive"))


def met_at_a_drive(one: Player, other: Player) -> Drive | None:
    """A drive in which the two were on different cards. On the same card they can be one person."""
    both = drives_with(one).published().filter(pk__in=cards_with(other).values("drive"))
    for drive in sorted(both.newest_first(), key=lambda each: bool(each.deleted_at)):
        if (cards_with(one) | cards_with(other)).filter(drive=drive).count() > 1:
            return drive
    return None


def move_cards(leaving: Player, staying: Player) -> None:
    """Hidden cards stay, so that a stalled import sees the merge and refuses to publish."""
    # First, as saving a result locks its drive before its cards.
    drives_with(leaving).touch()
    cards = DriveCard.objects.filter(drive__in=leaving.club.drives.published())
    for part in ("player", "sharer", "holder"):
        cards.filter(**{part: leaving}).update(**{part: staying})
    # Nobody shares a card with themselves, or is handed their own.
    cards.filter(player=staying, sharer=staying).update(sharer=None)
    cards.filter(player=staying, sharer=None, holder=staying).update(holder=None)
