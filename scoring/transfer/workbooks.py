"""Rows from an xlsx workbook, which is measured first: a small zip can unpack to anything."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from typing import IO, Any
from xml.parsers import expat

from scoring.rules.reading import Refusal

from . import limits
from .grid import Row, too_many_rows

_DEEPEST = 40
_LONGEST_STRETCH = limits.MB
# openpyxl lets go of each row and shared string once it is read, and keeps everything else.
_PASSING = ("row", "si")
_MOST_IN_A_ROW = 50_000
_MOST_KEPT = 200_000
_MOST_PASSING = 2 * limits.LINES
_ONE_COLUMN = re.compile(r"([A-Z]{1,2})(\d{1,7}):\1(\d{1,7})")

# Cells merged down a column: its letters, and the first and last rows.
Merge = tuple[str, int, int]


def worksheets(content: bytes) -> dict[str, Iterator[Row]]:
    """The rows of each worksheet that is not hidden, by its name."""
    # Slow to load, and wanted by no other page.
    import openpyxl

    with _damage_refused():
        merges = _measure(content)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=True, keep_links=False
            )
        shown: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        # Read-only worksheets do not list their merged cells, nor publish their part's name.
        return {sheet.title: _rows(sheet, merges[sheet._worksheet_path]) for sheet in shown}


def _rows(sheet: Any, merges: Sequence[Merge]) -> Iterator[Row]:
    from openpyxl.utils import column_index_from_string

    # A cell merged down several rows shows in all of them, but is stored only in the first.
    starting: dict[int, dict[int, int]] = {}
    merged: dict[int, tuple[int, str]] = {}
    characters = 0
    with _damage_refused():
        for letters, first, last in merges:
            starting.setdefault(first, {})[column_index_from_string(letters) - 1] = last
        # The size that a worksheet declares can be vast, or too small.
        sheet.reset_dimensions()
        rows = sheet.iter_rows(max_col=limits.COLUMNS, values_only=True)
        for number, values in enumerate(rows, 1):
            filled = values.count(None) < len(values)
            cells = ["" if each is None else _text(each) for each in values] if filled else []
            for column, (last, text) in merged.items() if cells else ():
                if number <= last:
                    cells[column] = cells[column] or text
            for column, last in starting.get(number, {}).items():
                if column < len(cells):
                    merged[column] = last, cells[column]
            # A workbook stores text once, however many cells repeat it.
            length = sum(map(len, cells))
            characters += length
            if length > limits.ROW_CHARACTERS or characters > limits.WORKSHEET_CHARACTERS:
                raise _too_intricate()
            yield number, cells


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, str):
        # Excel writes a carriage return this way, and openpyxl leaves it so.
        return value.replace("_x000D_", "")
    return str(value)


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    # A damaged workbook can make zipfile, expat and openpyxl raise almost anything.
    except Exception:
        raise Refusal(
            "This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."
        ) from None


def _measure(content: bytes) -> dict[str, list[Merge]]:
    """Gives the merged cells met on the way, by the name of their part."""
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        parts = package.infolist()
        # zipfile never gives more than a part's declared size.
        if sum(part.file_size for part in parts) > limits.WORKBOOK_UNPACKED_BYTES:
            most = limits.WORKBOOK_UNPACKED_BYTES // limits.MB
            raise Refusal(f"This workbook unpacks to over {most} MB. Save the games as CSV.")
        if len(parts) > limits.WORKBOOK_PARTS:
            raise _too_intricate()
        gauge, merges = _Gauge(), {}
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            # Pictures are not XML. If a part should be, openpyxl stops at the same place.
            with package.open(part) as file, suppress(expat.ExpatError):
                gauge.measure(file)
            merges[part.filename] = gauge.merges
    return merges


class _Gauge:
    """Counts XML as it streams by, keeping none of it."""

    def __init__(self) -> None:
        self._kept = self._passing = self._worksheets = 0
        self._has_value = False

    def measure(self, file: IO[bytes]) -> None:
        self._depth = self._row_depth = self._in_row = self._filled_rows = self._elements = 0
        self.merges: list[Merge] = []
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.StartDoctypeDeclHandler = self._refuse
        stretch = 0
        while chunk := file.read(64 * 1024):
            before = self._elements
            parser.Parse(chunk)
            stretch = stretch + len(chunk) if self._elements == before else 0
            if stretch > _LONGEST_STRETCH:
                raise _too_intricate()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._elements += 1
        if self._row_depth:
            self._in_row += 1 + len(attributes)
            self._has_value = self._has_value or name.endswith(("v", "is"))
        elif name.rpartition(":")[2] in _PASSING:
            self._row_depth, self._in_row, self._has_value = self._depth, 0, False
            self._passing += 1
        else:
            self._kept += 1
            self._worksheets += name.rpartition(":")[2] == "sheet"
            if self._worksheets > limits.WORKSHEETS:
                most = f"{limits.WORKSHEETS} worksheets at most"
                raise Refusal(f"A workbook can have {most}. Save the games as CSV.")
            if name.endswith("mergeCell") and (
                span := _ONE_COLUMN.fullmatch(attributes.get("ref", ""))
            ):
                self.merges.append((span[1], int(span[2]), int(span[3])))
        if (
            self._depth > _DEEPEST
            or self._in_row > _MOST_IN_A_ROW
            or self._kept > _MOST_KEPT
            or self._passing > _MOST_PASSING
        ):
            raise _too_intricate()

    def _end(self, name: str) -> None:
        if self._depth == self._row_depth:
            self._row_depth = 0
            self._filled_rows += self._has_value
            if self._filled_rows > limits.ROWS + limits.TITLE_ROWS:
                raise too_many_rows()
        self._depth -= 1

    def _refuse(self, *declaration: object) -> None:
        raise _too_intricate()


def _too_intricate() -> Refusal:
    return Refusal("This workbook holds far more than a list of games. Save the games as CSV.")
