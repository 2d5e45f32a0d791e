"""What a phone needs to work out the score by itself, with `score.js` and its companions."""

from dataclasses import replace
from functools import lru_cache

from scoring.rules.entries import Deal, Entry
from scoring.rules.reading import MAX_NOTE, Json
from scoring.rules.replay import replay
from scoring.rules.sheet import MAX_POINTS, Sheet
from scoring.rules.telling import _BRIEF
from scoring.rules.words import unswept

from .board import board_of


def phone_setup(sheet: Sheet) -> Json:
    """Every figure that the scripts use. Callers share the answer, so they must not change it."""
    setup = _setup(replace(sheet, entries=(), stand_ins=()))
    stand_ins = [stand_in.as_json() for stand_in in sheet.stand_ins]
    return setup | {"standIns": stand_ins} if stand_ins else setup


def phone_entry(entry: Entry) -> Json:
    """The sheet's own form, but a deal played out is given by what its cards came to."""
    if isinstance(entry, Deal) and entry.play:
        return replace(entry, play=()).as_json() | {"played": True}
    return entry.as_json()


@lru_cache(maxsize=200)
def _setup(blank: Sheet) -> Json:
    rules, table, board = blank.rules, blank.table, board_of(replay(blank))
    setup = {
        "game": rules.game,
        "title": rules.title,
        "names": list(table.names),
        "sideNames": list(table.side_names),
        "rightToLeft": [
            side for side, name in enumerate(table.side_names) if unswept(name) != name
        ],
        "firstDealer": blank.first_dealer,
        "target": rules.target,
        "gamesToWin": rules.games_to_win,
        "matchWord": rules.match_word,
        "trumps": dict(rules.trumps),
        # By the number of tricks at one count.
        "trickPoints": [worth.points for worth in rules.trick_worths(table.layout)],
        "hands": board.next_deal.hands if board.next_deal else "",
        "pips": bool(board.sides[0].pips),
        "brief": _BRIEF,
        "maxPoints": MAX_POINTS,
        "maxNote": MAX_NOTE,
    }
    return setup | rules.phone_figures(table.layout)
