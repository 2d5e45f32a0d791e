"""A league of the drives in a season or any period."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from scoring.models import Club, Player
from scoring.models._drives import DriveCard, DriveQuerySet
from scoring.rules._drives.totals import _plain

from ._listing import outcome_of

ORDERS = {"total": "Total", "average": "Average", "best": "Best drives"}


@dataclass(frozen=True)
class Standing:
    """One with too few drives for a league by average has no place."""

    place: int | None
    player: Player
    drives: int
    score: str


def league_of(
    club: Club, drives: DriveQuerySet, by: str, number: int
) -> tuple[int, list[Standing]]:
    """How many drives counted, and the table. `number` is the least drives, or the best counted."""
    finished = drives.filter(finished=True)
    outcomes = {drive.pk: each for drive in finished if (each := outcome_of(drive)).winners}
    # By player and drive. Merged players may have two cards in one, and the better counts.
    totals: dict[int, dict[int, float]] = defaultdict(dict)
    cards = DriveCard.objects.filter(drive__in=finished)
    for drive, card, *people in cards.values_list("drive", "number", "player", "sharer"):
        if not (outcome := outcomes.get(drive)) or card >= len(outcome.totals):
            continue
        # Somebody who left before scoring, or handed in no card, did not play that drive.
        if outcome.places[card] or outcome.totals[card]:
            for person in filter(None, people):
                totals[person][drive] = max(outcome.totals[card], totals[person].get(drive, 0))
    rows = []
    for player in club.players.filter(guest=False):
        if own := sorted(totals[player.pk].values(), reverse=True):
            score = Fraction(sum(own[:number] if by == "best" else own))
            short = by == "average" and len(own) < number
            rows.append((short, score / len(own) if by == "average" else score, player, len(own)))
    rows.sort(key=lambda row: (row[0], -row[1], row[2].sort_key()))
    places: dict[Fraction, int] = {}
    standings = []
    for at, (short, score, player, played) in enumerate(rows, 1):
        shown = f"{float(score):.2f}" if by == "average" else str(_plain(float(score)))
        standings.append(
            Standing(None if short else places.setdefault(score, at), player, played, shown)
        )
    return len(outcomes), standings
