"""A spreadsheet's columns and likely repeats, as the preview offers them to be changed."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.models import Seat
from scoring.rules.reading import Json, name_key
from scoring.rules.table import side_name
from scoring.rules.words import counted, scoreline

from ._layout import _UNCALCULATED, Layout
from ._roles import IGNORE, ROLES, lacking
from ._signs import UNKNOWN, Sign
from ._sorting_rows import Fate
from .incoming import latest_state
from .plan import Plan

REPEATS_SHOWN = 30
_ROWS_SHOWN = 3
_LABELS = {IGNORE: "Ignore", "Scores": "Scores (7-3)", "Drive": "Drive total"}


@dataclass(frozen=True)
class ShownRepeat:
    row: int
    title: str
    in_file: str
    in_club: str
    skipped: bool


def shown_roles(layout: Layout) -> Json:
    rows = [cells + [""] * len(layout.roles) for _, cells in layout.first_rows[:_ROWS_SHOWN]]
    most = max(2, len(layout.roles) // 2)
    offered = [r for r in ROLES if r in layout.roles or not r[-1].isdigit() or int(r[-1]) <= most]
    return {
        "columns": [
            {
                "heading": heading,
                "role": role,
                "cells": [row[at].replace(_UNCALCULATED, "=…") for row in rows],
            }
            for at, (heading, role) in enumerate(zip(layout.headings, layout.roles, strict=True))
        ],
        "choices": [(role, _LABELS.get(role, role)) for role in offered],
        "tried": layout.chosen,
        "lacking": lacking(layout.roles).replace("headed", "marked"),
    }


def shown_repeats(plan: Plan) -> list[ShownRepeat]:
    doubted = [(at, fate) for at, fate in enumerate(plan.fates) if fate.in_doubt][:REPEATS_SHOWN]
    states = [latest_state(match) for match in plan.contents.matches] if doubted else []
    return [_repeat(fate, states[at].sheet.table.names if states else ()) for at, fate in doubted]


def _repeat(fate: Fate, names: Sequence[str]) -> ShownRepeat:
    source, held = fate.source, fate.held
    assert held
    title = source.where or f"Row {source.row}"
    if source.where:
        ours, theirs = (
            f"a drive of {counted(len(n), 'card')}" for n in (held.sides, source.signs[0][2])
        )
    else:
        ours, theirs = _told(held.games, _names_in(held.pk)), _told(source.signs, names)
    when = f"{held.day.day} {held.day:%b %Y}" if held.day else ""
    ours = f"{ours} (deleted)" if held.deleted else ours if held.pk else "deleted for good"
    return ShownRepeat(source.row, f"{title} · {when}".strip(" ·"), theirs, ours, not fate.fresh)


def _names_in(match: int) -> list[str]:
    return list(Seat.objects.filter(match=match).values_list("player__name", flat=True))


def _told(games: Sequence[Sign], names: Sequence[str]) -> str:
    if not games:
        return "a match with no finished game"
    spelt = {name_key(name): name for name in names}
    sides = " v ".join(side_name(spelt.get(key, key) for key in keys) for keys, *_ in games[0][2])
    totals = [[int(total) for _, total, _ in game[2]] for game in games]
    return f"{sides}, " + ", ".join(
        "score unknown" if UNKNOWN in t else scoreline(t) for t in totals
    )
