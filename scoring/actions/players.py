"""Finding and keeping a club's players."""

from collections.abc import Sequence

from scoring.models import Club, Player
from scoring.rules import reading
from scoring.rules.reading import Refusal


def seat_players(club: Club, names: Sequence[str]) -> tuple[Player, ...]:
    """The players with these names, made if new. The caller holds the club's lock."""
    keys = [reading.name_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise Refusal(f"{name} is in two seats. If they are two people, add an initial.")
    known = club.players.filter(key__in=keys, merged_into=None)
    # Sitting down brings a player out of retirement, or out of an import that is still hidden.
    known.update(retired=False, batch=None)
    by_key = {player.key: player for player in known}
    return tuple(
        by_key.get(key) or club.players.create(name=reading.name(name), key=key)
        for name, key in zip(names, keys, strict=True)
    )
