"""The one reader of tables: CSV, TSV and xlsx, as people and spreadsheet programs save them."""

import csv
import io
import unicodedata
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from data_prep.io.errors import UserError
from data_prep.io.files import check_size, open_bytes, read_lines
from data_prep.io.limits import ROWS_TO_HEADER, UNPACKED_WORKBOOK_BYTES

KINDS = ("tsv", "csv", "xlsx")
_DELIMITERS = ",;\t"
_WORKBOOK_ERRORS = (BadZipFile, zlib.error, LookupError, ValueError, SyntaxError, OSError)
Rows = Iterator[tuple[int, list[str]]]  # each with its number, as a spreadsheet shows it


class _Date(str):
    """A spreadsheet makes a date of `1/2` or `3-4`, and what was typed is lost."""


class Table(NamedTuple):
    """A CSV, TSV or xlsx file, with what is needed to read its columns."""

    path: Path
    kind: str
    encoding: str = "utf-8"
    delimiter: str = ","

    def columns(self, names: Sequence[str], skip_first: bool = False, short_rows: bool = False) -> Rows:
        """Return the cells of the columns with these names, or these numbers from 1. An empty row gives empty cells."""
        if all(name.isdecimal() and int(name) > 0 for name in names):
            places, width = [int(name) - 1 for name in names], 0
            rows: Rows = islice(next(self._tabs([])), int(skip_first), None)
        else:
            header, rows = self._header(names)
            places = [self._place(name, header) for name in names]
            width = max(place for place, name in enumerate(header, 1) if name.strip())
        needed = max(places) + 1
        for number, row in rows:
            if not any(cell.strip() for cell in row):
                yield number, [""] * len(names)
                continue
            width = width or max(len(row), needed)
            # An unquoted delimiter in a sentence would move every later cell along.
            if self.kind != "xlsx" and (any(map(str.strip, row[width:])) or (len(row) < needed and not short_rows)):
                raise UserError(
                    f"{self.path}, row {number} has {len(row)} cells, not {width}. Quote any text that holds the "
                    "delimiter, and give every column a name. In a run, check the source's `format` and `delimiter`."
                )
            cells = [row[place] if place < len(row) else "" for place in places]
            if self.kind == "xlsx" and (dates := [cell for cell in cells if isinstance(cell, _Date)]):
                raise UserError(
                    f"{self.path}, row {number} holds a date ({dates[0]}). Format it as text, and retype it."
                )
            yield number, cells

    def _header(self, names: Sequence[str]) -> tuple[list[str], Rows]:
        """It may stand below a title, or on any tab."""
        first = ""
        for rows in self._tabs(names):
            for _, row in islice(rows, ROWS_TO_HEADER):
                if _is_header(row, names):
                    return row, rows
                first = first or " ".join(row).strip()[:100]
        raise UserError(
            f"{self.path} has no header with the columns {', '.join(names)}; it starts with {first!r}. "
            "Put a row with these names above them. In a run, check the source's `columns`, `format` and `delimiter`."
        )

    def _place(self, name: str, header: Sequence[str]) -> int:
        if len(places := _places(name, header)) > 1:
            raise UserError(f"{self.path} has the column {name!r} twice. Rename or remove one.")
        return places[0]

    def _tabs(self, names: Sequence[str]) -> Iterator[Rows]:
        if self.kind == "xlsx":
            return _workbook_tabs(self.path)
        lines = read_lines(self.path, self.encoding)
        if self.kind == "tsv":
            # Corpora in TSV are unquoted, and hold unbalanced quotation marks.
            return iter([enumerate((line.split("\t") for line in lines), 1)])
        if len(self.delimiter) != 1:
            raise UserError(f"The `delimiter` of {self.path} must be one character.")
        # Excel's delimiter depends on its language, and the header shows which it was.
        top = list(islice(lines, ROWS_TO_HEADER))
        fitting = (
            delimiter
            for line in top
            for delimiter in self.delimiter + _DELIMITERS
            if _is_header(line.replace('"', "").split(delimiter), names)
        )
        return iter([self._csv_rows(chain(top, lines), next(fitting, self.delimiter))])

    def _csv_rows(self, lines: Iterable[str], delimiter: str) -> Rows:
        reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, strict=True)
        try:
            yield from enumerate(reader, 1)
        except csv.Error as error:
            raise UserError(
                f"{self.path}, line {reader.line_num}: {error}. Check its quotation marks and its delimiter."
            ) from error


def _is_header(row: Sequence[str], names: Sequence[str]) -> bool:
    return all(_places(name, row) for name in names)


def _places(name: str, header: Sequence[str]) -> list[int]:
    """In any letter case, and failing that with any hint in brackets after the name."""
    wanted, *given = (unicodedata.normalize("NFC", text).strip().casefold() for text in (name, *header))
    exact = [place for place, text in enumerate(given) if text == wanted]
    return exact or [place for place, text in enumerate(given) if text.partition("(")[0].strip() == wanted]


def _workbook_tabs(path: Path) -> Iterator[Rows]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    def cell(value: object) -> str:
        if isinstance(value, date | time | timedelta):
            return _Date(value)
        return "" if value is None else str(unescape(str(value)))

    def rows(tab: Any) -> Rows:
        tab.reset_dimensions()  # the size that a tab claims can be wrong, or a million empty rows
        try:
            yield from enumerate((list(map(cell, row)) for row in tab.values), 1)
        except _WORKBOOK_ERRORS as error:
            raise _unusable(path, error) from error

    check_size(path)
    with open_bytes(path) as stream:
        content = io.BytesIO(stream.read())
    try:
        if sum(member.file_size for member in ZipFile(content).infolist()) > UNPACKED_WORKBOOK_BYTES:
            raise ValueError(f"it unpacks to over {UNPACKED_WORKBOOK_BYTES // 10**6:,} MB")
        book = load_workbook(content, read_only=True, data_only=True)  # of a formula, the value that its author saw
    except _WORKBOOK_ERRORS as error:
        raise _unusable(path, error) from error
    return map(rows, book.worksheets)


def _unusable(path: Path, error: Exception) -> UserError:
    cause = str(error.__cause__ or error).partition("\n")[0]
    return UserError(f"{path} is no usable xlsx file ({cause}). Save it again, as xlsx or CSV UTF-8.")
