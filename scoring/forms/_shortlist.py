"""A very large club's players do not fit on a page, so a list offers those who played last."""

from collections.abc import Sequence
from datetime import date

from django.db.models import Max

from scoring.models import Club, Player, Seat
from scoring.models._drives import DriveCard


def shortlist(club: Club, players: Sequence[Player], most: int) -> list[Player]:
    """In the order given. Of those who have never played, the newest members are kept."""
    if len(players) <= most:
        return list(players)
    seated = Seat.objects.filter(match__club=club).values_list("player").annotate(Max("match__day"))
    cards = DriveCard.objects.filter(drive__club=club).values_list("player")
    last_day = dict(sorted([*seated, *cards.annotate(Max("drive__day"))]))
    ranked = sorted(players, key=lambda player: (last_day.get(player.pk, date.min), player.pk))
    kept = set(ranked[-most:])
    return [player for player in players if player in kept]
