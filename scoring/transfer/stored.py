"""Reading a club's matches for export, a few at a time: SQLite cannot write during a read."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import F

from scoring.models import Club, Match, MatchState, Player, Revision
from scoring.models.matches import MatchQuerySet, players_by_id

_AT_A_TIME = 100


class Players(dict[int, Player]):
    """Who each id stands for. Read once, so that a rename cannot split a player in two."""

    def __init__(self, club: Club) -> None:
        everyone = club.players.select_related("merged_into")
        super().__init__((player.pk, player.merged_into or player) for player in everyone)

    def __missing__(self, pk: int) -> Player:
        self.update(players_by_id([pk]))
        return self[pk]


def whole_histories(club: Club) -> Iterator[tuple[Match, list[Revision]]]:
    """Every match, deleted ones too, oldest first, with its revisions."""
    for matches in _lots(club.matches.published()):
        histories = defaultdict(list)
        for revision in Revision.objects.filter(match__in=matches).order_by("match_id", "number"):
            histories[revision.match_id].append(revision)
        for match in matches:
            if revisions := histories[match.pk][: match.version]:
                yield match, revisions


def latest_states(club: Club) -> Iterator[tuple[Match, MatchState]]:
    """Every match that is not deleted, oldest first, as it stands."""
    players = Players(club)
    for matches in _lots(club.matches.visible()):
        revisions = Revision.objects.filter(match__in=matches, number=F("match__version"))
        latest = {revision.match_id: revision for revision in revisions}
        yield from ((each, latest[each.pk].state(players)) for each in matches if each.pk in latest)


def _lots(matches: MatchQuerySet) -> Iterator[list[Match]]:
    in_order = matches.newest_first().reverse()
    pks = list(in_order.values_list("pk", flat=True))
    for start in range(0, len(pks), _AT_A_TIME):
        wanted = pks[start : start + _AT_A_TIME]
        found = Match.objects.in_bulk(wanted)
        yield [found[pk] for pk in wanted if pk in found]
