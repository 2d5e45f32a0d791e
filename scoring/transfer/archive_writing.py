"""Writing a club's archive. Each match is given as it stands, with the way back from there."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import pairwise

from scoring.models import Club, Match, Player, Revision
from scoring.rules.reading import Json

from . import stored
from .incoming import lasting_id

FORMAT = "whist-archive"
VERSION = 1
# What a revision holds beside its sheet, with the values that are left out of a match.
DETAILS: Json = {"played_at": None, "played_on": None, "place": "", "note": "", "abandoned": False}


def write_archive(club: Club) -> Iterator[str]:
    """JSON with one match to a line."""
    players = stored.Players(club)
    roll = [
        {"name": player.name} | ({"retired": True} if player.retired else {})
        for player in sorted(club.players.visible(), key=lambda player: player.key)
    ]
    head = {
        "format": FORMAT,
        "version": VERSION,
        "club": {"name": club.name, "time_zone": club.time_zone},
        "players": roll,
    }
    yield _compact(head).removesuffix("}") + ',"matches":['
    for index, (match, revisions) in enumerate(stored.whole_histories(club)):
        yield (",\n" if index else "\n") + _compact(_match(match, revisions, players))
    yield "\n]}\n"


def _match(match: Match, revisions: Sequence[Revision], players: Mapping[int, Player]) -> Json:
    sheets = [_sheet(revision, players) for revision in revisions]
    wholes = [sheet | _details(each) for sheet, each in zip(sheets, revisions, strict=True)]
    befores = [{}, *(_before(earlier, later) for earlier, later in pairwise(wholes))]
    written = {
        "id": lasting_id(match.uuid, match.source_id),
        **_details(revisions[-1]),
        "deleted_at": match.deleted_at and _moment(match.deleted_at),
        "sheet": sheets[-1],
        "revisions": [_revision(*pair) for pair in zip(revisions, befores, strict=True)],
    }
    return _filled(written)


def _sheet(revision: Revision, players: Mapping[int, Player]) -> Json:
    sheet = revision._named_sheet(players)
    # PostgreSQL does not keep the order of keys.
    return dict.fromkeys(("version", "game", "rules", "players")) | dict(sheet)


def _details(revision: Revision) -> Json:
    return {
        "played_at": _moment(revision.played_at),
        "played_on": revision.played_on and revision.played_on.isoformat(),
        "place": revision.place,
        "note": revision.note,
        "abandoned": revision.abandoned,
    }


def _revision(revision: Revision, before: Json) -> Json:
    written = {
        "action": revision.action,
        "at": _moment(revision.made_at),
        "by": revision.device_name,
        "undo_to": revision.undo_to,
        "redo_to": revision.redo_to,
        "before": before,
    }
    return _filled(written)


def _before(earlier: Json, later: Json) -> Json:
    before = {key: value for key, value in earlier.items() if value != later.get(key)}
    if "entries" in before:
        before["entries"] = _splice(earlier["entries"], later["entries"])
    return before


def _splice(earlier: Sequence[Json], later: Sequence[Json]) -> list[object]:
    """Where to cut the later entries, how many to take out, and then those to put in."""
    start = _shared(earlier, later)
    tail = _shared(earlier[start:][::-1], later[start:][::-1])
    return [start, len(later) - tail - start, *earlier[start : len(earlier) - tail]]


def _shared(first: Sequence[Json], second: Sequence[Json]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(first), len(second)))


def _filled(written: Json) -> Json:
    return {key: value for key, value in written.items() if value}


def _moment(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")


def _compact(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
