"""A spreadsheet of past games, made into matches whose entries are results."""

import codecs
import re
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

from django.utils import timezone

from scoring.actions.bulk import PastMatch, PastRevision
from scoring.models import MatchState
from scoring.rules.entries import Result
from scoring.rules.plausible import doubt_about
from scoring.rules.reading import Refusal, quoted
from scoring.rules.sheet import Sheet

from . import dates, limits, text_files, workbooks
from .game_rows import GameRow, match_label, read_row
from .grid import Grid, NoHeader, find_grid
from .incoming import Answers, Contents, FaultList, Question, Source
from .remarks import some
from .repeats import id_of_games, marks_of
from .results import sheet_of

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_EXPORTED_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SUMMING_UP = re.compile(r"#|(grand |sub-?)?totals?\b|sum\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Line:
    """A row, which has no game if it is at fault."""

    number: int
    date: str
    label: str
    game: GameRow | None


def read_spreadsheet(content: bytes, answers: Answers, zone: ZoneInfo) -> Contents:
    grid, encoding = _grid(content, answers)
    faults = FaultList("Row")
    passed_over: list[int] = []
    lines = list(_lines(grid, faults, passed_over))
    order, question = dates.settle_order(line.date for line in lines)
    orders = [value for value, _ in question.options] if question else []
    if answers.dates:
        order, question = answers.dates, None
    matches = _Matches(_grouped(lines, order, faults), zone, faults, orders)
    if question:
        # Mending the rows comes first, and may settle the question.
        deque(matches, maxlen=0)
        raise question
    remarks = list(_remarks(grid, passed_over))
    if in_doubt := not codecs.lookup(encoding).name.startswith(text_files._UNICODE):
        remarks.insert(0, _encoding_remark(encoding, lines))
    return Contents(
        "spreadsheet",
        matches,
        told_by_games=True,
        remarks=remarks,
        encoding_in_doubt=in_doubt,
        sources=matches.sources,
    )


def _grid(content: bytes, answers: Answers) -> tuple[Grid, str]:
    """With the encoding of its text."""
    if content.startswith(_OLD_EXCEL):
        raise Refusal(
            "This is an old Excel file, or one with a password. Save it as CSV or plain xlsx."
        )
    if content.startswith(_ZIP):
        return _chosen_worksheet(content, answers.worksheet), "utf-8"
    text, encoding = text_files._decoded(content, answers.encoding)
    if max(text.count("\n"), text.count("\r")) > limits.ROWS:
        # Counting is far quicker than reading, so too many rows are refused first.
        deque(_text_grid(text).filled_rows(), maxlen=0)
    return _text_grid(text), encoding


def _text_grid(text: str) -> Grid:
    refusals = []
    for rows in text_files.ways_to_split(text):
        found = find_grid(rows)
        if isinstance(found, Grid):
            return found
        refusals.append(found)
    raise _nearest(refusals)


def _chosen_worksheet(content: bytes, chosen: str) -> Grid:
    found = {name: find_grid(rows) for name, rows in workbooks.worksheets(content).items()}
    grids = {name: grid for name, grid in found.items() if isinstance(grid, Grid)}
    if not grids:
        raise _nearest([each for each in found.values() if isinstance(each, NoHeader)])
    if chosen in grids or (len(grids) == 1 and not chosen):
        return grids.get(chosen) or next(iter(grids.values()))
    doubt = "Several worksheets hold games, and they are imported one at a time."
    if chosen:
        doubt = f"No worksheet of games is called {quoted(chosen)}."
    raise Question(f"{doubt} Which is wanted?", "worksheet", {name: name for name in grids})


def _nearest(refusals: Sequence[NoHeader]) -> NoHeader:
    return min(refusals, key=lambda refusal: len(refusal.missing), default=NoHeader())


def _lines(grid: Grid, faults: FaultList, passed_over: list[int]) -> Iterator[_Line]:
    for number, row in grid.filled_rows():
        cells, game = grid.by_heading(row), None
        if _is_comment(row, cells):
            passed_over.append(number)
            continue
        try:
            if any(cell.strip() for cell in row[len(grid.header) :]):
                raise Refusal(
                    "It has more cells than the header."
                    " Join partners with &,"
                    " and put double quotes round a cell that contains the separator."
                )
            game = read_row(number, cells)
        except Refusal as fault:
            faults.add(number, fault)
        yield _Line(number, cells.get("Date", ""), match_label(cells.get("Match", "")), game)


def _is_comment(row: Sequence[str], cells: Mapping[str, str]) -> bool:
    """A subtitle, a footnote or a row of totals. Anything that might be a game is not one."""
    first, *others = [text for cell in row if (text := cell.strip())] or [""]
    if _SUMMING_UP.match(first) and not dates.readings(cells.get("Date", "")):
        return first.startswith("# ") or not ("Side 1" in cells and "Side 2" in cells)
    alone = not others or not cells
    return alone and not dates.readings(first) and len(re.findall("[,;\t|]", first)) < 4


def _remarks(grid: Grid, passed_over: Sequence[int]) -> Iterator[str]:
    if grid.unused:
        yield f"Columns that are not used: {some([quoted(cell) for cell in grid.unused])}."
    if "Match" not in grid.columns and any("rubber" in cell.lower() for cell in grid.unused):
        yield "Each row is a match by itself. To join games into rubbers, head their column Match."
    if passed_over:
        yield f"Rows that hold no game: {some([str(number) for number in passed_over])}."


def _encoding_remark(encoding: str, lines: Sequence[_Line]) -> str:
    sides = (side for line in lines if line.game for side in line.game.sides)
    names = dict.fromkeys(name for side in sides for name in side if not name.isascii())
    games = [line.game for line in lines if line.game]
    texts = (text for game in games for text in (game.note, str(dict(game.facts).get("Place", ""))))
    words = dict.fromkeys(word for text in texts for word in text.split() if not word.isascii())
    known_as = f" ({text_files.ENCODINGS[encoding]})" if encoding in text_files.ENCODINGS else ""
    check = f"Check its accented names: {some(list(names))}" if names else "No name has an accent"
    if words:
        check += f". Check its places and notes: {some(list(words))}"
    return (
        f"This file is not Unicode, and was read as {encoding}{known_as}. {check}."
        " To read it another way, choose “The names look wrong” in the preview,"
        " or give the command --encoding. If it is in already, first delete its matches."
    )


Group = tuple[date, list[_Line]]


def _grouped(lines: Sequence[_Line], order: str, faults: FaultList) -> list[Group]:
    groups: dict[tuple[date, str | int], list[_Line]] = {}
    for line in lines:
        try:
            day = dates.read_day(line.date, order)
        except Refusal as fault:
            faults.add(line.number, fault)
        else:
            groups.setdefault((day, line.label or line.number), []).append(line)
    matches = [(day, group) for (day, _), group in groups.items()]
    if len({bool(line.label) for line in lines}) > 1:
        _check_blank_labels(matches, faults)
    return matches


def _check_blank_labels(matches: Sequence[Group], faults: FaultList) -> None:
    """A row with no Match stands alone, unless it could as well belong to a match beside it."""
    tables = [
        ((day, frozenset(first.game.partnerships)), first)
        for day, (first, *_) in matches
        if first.game
    ]
    labelled = {table: line.number for table, line in tables if line.label}
    for table, line in tables:
        if not line.label and table in labelled:
            cause = f"Match is missing. Is this game part of the match in row {labelled[table]}?"
            faults.add(line.number, f"{cause} Give it that Match, or one of its own.")


@dataclass(frozen=True)
class _Matches:
    groups: Sequence[Group]
    zone: ZoneInfo
    faults: FaultList
    possible_orders: Sequence[str]
    sources: dict[int, Source] = field(default_factory=dict)

    def __iter__(self) -> Iterator[PastMatch]:
        now = timezone.now()
        today = now.astimezone(self.zone).date()
        on_day: Counter[date] = Counter()
        alike: Counter[UUID] = Counter()
        given: set[str] = set()
        for position, (day, lines) in enumerate(self.groups):
            rows = [line.game for line in lines if line.game]
            sheet = sheet_of(rows, self.faults, whole=len(rows) == len(lines))
            if sheet is None:
                continue
            # Nobody knows the hour, but this keeps the day's matches in the order of the file.
            played_at = datetime.combine(day, time(12), self.zone).astimezone(UTC)
            played_at += timedelta(seconds=on_day[day])
            on_day[day] += 1
            place = next((str(v) for row in rows for k, v in row.facts if k == "Place"), "")
            state = MatchState(sheet, (), played_at, day, place, rows[0].note)
            if not state.score.winners:
                state = replace(state, abandoned=True)
            # Each match has an id of its own, which is the same whenever the file is read.
            source_id = lines[0].label if _EXPORTED_ID.fullmatch(lines[0].label) else ""
            while not source_id or source_id in given:
                mark = marks_of(state)[-1]
                alike[mark] += 1
                source_id = id_of_games(mark, alike[mark])
            given.add(source_id)
            self.sources[position] = Source(
                row=lines[0].number,
                has_own_id=source_id == lines[0].label,
                other_days=self._other_days(lines[0].date, day),
                doubts=tuple(_doubts(rows, sheet, in_future=day > today)),
            )
            yield PastMatch([PastRevision(state, now)], source_id)
        self.faults.refuse_if_any()

    def _other_days(self, cell: str, day: date) -> tuple[date, ...]:
        days = dates.readings(cell)
        return tuple({days.get(order, day) for order in self.possible_orders} - {day})


def _doubts(rows: Sequence[GameRow], sheet: Sheet, *, in_future: bool) -> Iterator[str]:
    if in_future:
        yield f"Check row {rows[0].number}: its date is in the future."
    if all("," in name for name in sheet.table.names):
        yield f"Check row {rows[0].number}: partners are joined with &, not a comma."
    for row, entry in zip(rows, sheet.entries, strict=True):
        if isinstance(entry, Result) and (doubt := doubt_about(entry, sheet)):
            yield f"Check row {row.number}: {doubt}"
