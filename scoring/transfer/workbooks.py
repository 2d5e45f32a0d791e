"""Rows from an xlsx workbook, which is measured first: a small zip can unpack to anything."""

import io
import warnings
import zipfile
from collections.abc import Iterator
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


def worksheets(content: bytes) -> dict[str, Iterator[Row]]:
    """The rows of each worksheet that is not hidden, by its name."""
    # Slow to load, and wanted by no other page.
    import openpyxl

    with _damage_refused():
        _measure(content)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=True, keep_links=False
            )
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return {sheet.title: _rows(sheet) for sheet in shown}


def _rows(sheet: Any) -> Iterator[Row]:
    with _damage_refused():
        # The size that a worksheet declares can be vast, or too small.
        sheet.reset_dimensions()
        rows = sheet.iter_rows(max_col=limits.COLUMNS, values_only=True)
        characters = 0
        for number, values in enumerate(rows, 1):
            filled = values.count(None) < len(values)
            cells = ["" if each is None else _text(each) for each in values] if filled else []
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


def _measure(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        parts = package.infolist()
        # zipfile never gives more than a part's declared size.
        if sum(part.file_size for part in parts) > limits.WORKBOOK_UNPACKED_BYTES:
            most = limits.WORKBOOK_UNPACKED_BYTES // limits.MB
            raise Refusal(f"This workbook unpacks to over {most} MB. Save the games as CSV.")
        if len(parts) > limits.WORKBOOK_PARTS:
            raise _too_intricate()
        gauge = _Gauge()
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            # Pictures are not XML. If a part should be, openpyxl stops at the same place.
            with package.open(part) as file, suppress(expat.ExpatError):
                gauge.measure(file)


class _Gauge:
    """Counts XML as it streams by, keeping none of it."""

    def __init__(self) -> None:
        self._kept = self._passing = 0
        self._has_value = False

    def measure(self, file: IO[bytes]) -> None:
        self._depth = self._row_depth = self._in_row = self._filled_rows = self._elements = 0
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
