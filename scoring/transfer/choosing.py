"""The club that a command means."""

from collections.abc import Sequence

from scoring.models import Club
from scoring.rules.reading import Refusal, name_key, quoted


def club_called(name_or_id: str) -> Club:
    every = list(Club.objects.order_by("created_at"))
    key = name_key(name_or_id)
    found = [club for club in every if key in (str(club.uuid), name_key(club.name))]
    if len(found) > 1:
        raise choose_among(f"Several clubs are called {quoted(name_or_id)}.", found)
    if not found:
        raise choose_among(f"No club has the name or id {quoted(name_or_id)}.", every)
    return found[0]


def choose_among(doubt: str, clubs: Sequence[Club]) -> Refusal:
    if not clubs:
        return Refusal(f"{doubt} There are no clubs yet.")
    lines = [f"--club {club.uuid}  ({club.name})" for club in clubs]
    return Refusal("\n  ".join([f"{doubt} Choose one, by its name or id:", *lines]))
