"""`whist score`: print sheets and drives as score tables, or as JSON."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from scoring.rules._drives import drive as drives
from scoring.rules.cards import TRUMPS
from scoring.rules.reading import Refusal, load_json
from scoring.rules.replay import Score, ScoredRow, replay
from scoring.rules.sheet import read_sheet
from scoring.rules.telling import _tell_stand_ins, tell_entry, tell_game, tell_match
from scoring.rules.words import signed

from ._drive_score import drive_json, drive_lines

MAX_BYTES = 20 * 1024 * 1024


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="whist score", description="Score sheets and drives in JSON files."
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    options = parser.parse_intermixed_args(arguments)
    status = 0
    for path in options.files:
        try:
            lines = _scored(path, _read_file(path), as_json=options.json)
        except Refusal as fault:
            status = 1
            if options.json:
                print(json.dumps({"error": str(fault)}))
            else:
                print(f"{path}: {fault}", file=sys.stderr)
        else:
            print(*lines, sep="\n")
    return status


def _scored(path: Path, written: object, *, as_json: bool) -> list[str]:
    if isinstance(written, dict) and written.get("game") == drives.GAME:
        drive = drives.read_drive(written)
        return [json.dumps(drive_json(drive))] if as_json else list(drive_lines(path, drive))
    score = replay(read_sheet(written))
    return [json.dumps(score.as_json())] if as_json else list(_lines(path, score))


def _read_file(path: Path) -> object:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as fault:
        raise Refusal(f"The file cannot be read: {fault.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise Refusal("The file is over 20 MB, which is too large to be a sheet.")
    written = load_json(content)
    if isinstance(written, dict) and written.get("format") == "whist-archive":
        raise Refusal("This is a club’s archive, not a sheet. Bring it in with `whist import`.")
    return written


def _lines(path: Path, score: Score) -> Iterator[str]:
    sheet, table = score.sheet, score.sheet.table
    yield f"{path}: {sheet.rules.title}, game at {sheet.rules.target}"
    yield _columns("", table.side_names, table.side_names)
    for game in score.games:
        for row in game.rows[:-1] if game.unscored else game.rows:
            yield _row_line(row, table.side_names)
        if not game.unscored:
            yield _columns("Total", [str(total) for total in game.totals], table.side_names)
        yield f"{tell_game(game, table)}. {game.why}".rstrip()
    for uncounted in score.uncounted:
        yield f"Uncounted: {tell_entry(uncounted.entry, sheet, uncounted.number)}"
    yield from (f"{told}." for told in _tell_stand_ins(sheet))
    yield f"{tell_match(score)}."
    if score.next_dealer is not None:
        yield f"{sheet._table_after().names[score.next_dealer]} deals next."
    yield ""


def _row_line(row: ScoredRow, names: Sequence[str]) -> str:
    reasons = zip(names, row.count.reasons, strict=True)
    remarks = [
        TRUMPS.get(row.count.trump or "", ""),
        *(f"{name}: {reason}" for name, reason in reasons if reason),
        " ".join(row.entry.note.split()),
    ]
    figures = _columns(row.label, [signed(points) for points in row.points], names)
    return f"{figures}  {'; '.join(filter(None, remarks))}".rstrip()


def _columns(label: str, cells: Sequence[str], names: Sequence[str]) -> str:
    padded = (cell.rjust(max(len(name), 5)) for cell, name in zip(cells, names, strict=True))
    return f"{label:<11}{'  '.join(padded)}"
