"""Finding and keeping a club's players."""

from collections.abc import Sequence

from django.db import transaction

from scoring.models import Club, Player
from scoring.rules import reading
from scoring.rules.reading import Refusal

from . import clubs


def seat_players(club: Club, names: Sequence[str]) -> tuple[Player, ...]:
    """The players with these names, made if new. The caller holds the club's lock."""
    reading.check_different(names)
    keys = [reading.name_key(name) for name in names]
    known = club.players.filter(key__in=keys, merged_into=None)
    # Sitting down brings a player out of retirement, or out of an import that is still hidden.
    known.update(retired=False, batch=None)
    by_key = {player.key: player for player in known}
    return tuple(
        by_key.get(key) or club.players.create(name=reading.name(name), key=key)
        for name, key in zip(names, keys, strict=True)
    )


@transaction.atomic
def add_player(club: Club, name: str) -> tuple[Player, bool]:
    """The player with this name, and whether they are new to the club's list."""
    name = reading.name(name)
    clubs.lock(club)
    listed = club.players.visible().filter(key=reading.name_key(name)).exists()
    return seat_players(club, [name])[0], not listed


@transaction.atomic
def rename_player(player: Player, name: str) -> None:
    name = reading.name(name)
    key = reading.name_key(name)
    clubs.lock(player.club)
    others = player.club.players.filter(merged_into=None).exclude(pk=player.pk)
    if namesake := others.filter(key=key).first():
        raise Refusal(
            f"The club already has a player called {namesake.name}. If they are two people,"
            " add an initial. If they are one, they can be merged with the owner link."
        )
    player.name, player.key = name, key
    player.save(update_fields=["name", "key"])
    player.club.matches.seating(player).touch()


def retire_player(player: Player, *, retired: bool = True) -> None:
    """A retired player keeps every result, but is no longer offered a seat."""
    player.retired = retired
    player.save(update_fields=["retired"])
