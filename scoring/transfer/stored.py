"""Reading a club's matches for export, a few at a time: SQLite cannot write during a read."""

import json
from collections.abc import Iterator
from itertools import groupby

from django.db.models import F, TextField
from django.db.models.functions import Cast

from scoring.actions.bulk import lots
from scoring.models import Club, Match, MatchState, Player, Revision
from scoring.models.matches import MatchQuerySet, RevisionQuerySet, players_by_id

_AT_A_TIME = 100
_ENTRIES_AT_A_TIME = 5000


class Players(dict[int, Player]):
    """Who each id stands for. Read once, so that a rename cannot split a player in two."""

    def __init__(self, club: Club) -> None:
        everyone = club.players.select_related("merged_into")
        super().__init__((player.pk, player.merged_into or player) for player in everyone)

    def __missing__(self, pk: int) -> Player:
        self.update(players_by_id([pk]))
        return self[pk]


def whole_histories(club: Club) -> Iterator[tuple[Match, list[Revision]]]:
    """Kept for callers of release 1.0.0. A long match's revisions take hundreds of megabytes."""
    return ((match, list(revisions)) for match, revisions in _histories(club))


def _histories(club: Club) -> Iterator[tuple[Match, Iterator[Revision]]]:
    """Every match, deleted ones too, oldest first, with its revisions. Read each in turn."""
    for matches in _lots(club.matches.published()):
        steps = groupby(_revisions_of(matches), key=lambda pair: pair[0])
        yield from ((match, (revision for _, revision in pairs)) for match, pairs in steps)


def _revisions_of(matches: list[Match]) -> Iterator[tuple[Match, Revision]]:
    wanted = ((match, number) for match in matches for number in range(1, match.version + 1))
    # A sheet gains an entry with most revisions, so their numbers show roughly how long they are.
    for lot in lots(wanted, lambda pair: 20 + pair[1], _ENTRIES_AT_A_TIME):
        (first, begins), (last, ends) = lot[0], lot[-1]
        found = _packed(
            Revision.objects.filter(match__in={match.pk for match, _ in lot})
            .exclude(match=first, number__lt=begins)
            .exclude(match=last, number__gt=ends)
        )
        for match, number in lot:
            if (match.pk, number) in found:
                yield match, _unpacked(found.pop((match.pk, number)))


def latest_states(club: Club) -> Iterator[tuple[Match, MatchState]]:
    """Every match that is not deleted, oldest first, as it stands."""
    players = Players(club)
    for matches in _lots(club.matches.visible()):
        revisions = Revision.objects.filter(match__in=matches, number=F("match__version"))
        latest = {pk: revision for (pk, _), revision in _packed(revisions).items()}
        for match in matches:
            if match.pk in latest:
                yield match, _unpacked(latest.pop(match.pk)).state(players)


def _packed(revisions: RevisionQuerySet) -> dict[tuple[int, int], Revision]:
    """By match and number, with each sheet left as text, which takes a tenth of the memory."""
    as_text = revisions.defer("sheet").annotate(packed=Cast("sheet", TextField()))
    return {(revision.match_id, revision.number): revision for revision in as_text}


def _unpacked(revision: Revision) -> Revision:
    revision.sheet = json.loads(vars(revision).pop("packed"))
    return revision


def _lots(matches: MatchQuerySet) -> Iterator[list[Match]]:
    in_order = matches.newest_first().reverse()
    pks = list(in_order.values_list("pk", flat=True))
    for start in range(0, len(pks), _AT_A_TIME):
        wanted = pks[start : start + _AT_A_TIME]
        found = Match.objects.in_bulk(wanted)
        yield [found[pk] for pk in wanted if pk in found]
