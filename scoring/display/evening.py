"""Who has been playing at one table, and for how long without a rest."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import takewhile

from django.db.models import Count, Q

from scoring.models import Match, Player
from scoring.models.matches import players_by_id

# No one is kept at a table of five or six for longer than this.
_MATCHES_LOOKED_AT = 8
_LONGEST_GAP = timedelta(hours=6)


@dataclass(frozen=True)
class Evening:
    """`names` has the last match's players in their seats, and then those who are waiting."""

    names: list[str]
    runs: dict[str, int]
    guests: tuple[int, ...] = ()


def evening_up_to(last: Match) -> Evening:
    matches = [last]
    while len(matches) < _MATCHES_LOOKED_AT and (earlier := _before(matches)):
        matches.append(earlier)
    tables = [{each.key for each in _seated(match)} for match in matches if _was_played(match)]
    people = _company(matches)
    return Evening(
        [each.name for each in people],
        {each.key: _run(each.key, tables) for each in people},
        tuple(at for at, each in enumerate(people) if each.guest),
    )


def _seated(match: Match) -> Sequence[Player]:
    return match.latest().state()._seated_now


def _was_played(match: Match) -> bool:
    """A match with nothing on its sheet has no games."""
    return bool(match.summary["games"])


def _company(matches: list[Match]) -> list[Player]:
    """Everybody, back to the last cut that left someone out: it knew who was there."""
    people: dict[str, Player] = {}
    for match in matches:
        known = players_by_id(match.sitting_out_ids)
        out = [known[pk] for pk in match.sitting_out_ids if pk in known]
        if match is matches[0] or out or _was_played(match):
            for each in [*_seated(match), *out]:
                people.setdefault(each.key, each)
        if out:
            break
    return list(people.values())


def _run(key: str, tables: Sequence[Collection[str]]) -> int:
    return len(list(takewhile(lambda table: key in table, tables)))


def _before(later: list[Match]) -> Match | None:
    """The match that led to the last of these, or else one that day with some of its players."""
    match = later[-1]
    others = match.club.matches.visible().filter(game=match.game).newest_first().with_players()
    others = others.exclude(pk__in=[seen.pk for seen in later])
    players = [seat.player_id for seat in match.seats.all()]
    same_table = (
        others.filter(day=match.day, played_at__lte=match.played_at)
        .alias(shared=Count("seats", filter=Q(seats__player__in=players)))
        .filter(shared__gte=2)
    )
    # A rematch of last week's rubber begins a new evening; one after midnight does not.
    led_here = others.filter(rematch=match, played_at__gte=match.played_at - _LONGEST_GAP)
    return led_here.first() or same_table.first()
