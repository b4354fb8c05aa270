"""Sheets that people open in a spreadsheet program and hand back: CSV and xlsx. Text in them stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from data_prep.io.files import check_size, replacing
from data_prep.io.tables import Table

Value = str | float | None
Rows = Iterable[Sequence[Value]]

# In CSV, only a leading apostrophe keeps such text from running as a formula. Text that already has one gets another.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
# What XML cannot hold, and the start of text that reads as Excel's escape for it.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_WHOLE_NUMBER = re.compile(r"'?(?:\+|([-−–]))? ?([0-9]{1,9})(?:[.,]0{1,2})?")
_WIDEST_COLUMN = 60


def csv_line(row: Sequence[Value]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row)
    return line.getvalue()


def csv_bytes(rows: Rows) -> bytes:
    """Return the rows as CSV with a byte-order mark, without which Excel garbles accents."""
    return "".join(map(csv_line, rows)).encode("utf-8-sig", errors="replace")


def write_csv(path: Path, rows: Rows) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(csv_bytes(rows))


def write_xlsx(path: Path, rows: Rows, notes: Sequence[str], choices: Mapping[int, Sequence[int]]) -> None:
    """Write the rows as a workbook.

    `notes` go on a second tab. `choices` has the numbers allowed in a column, by its place from 0.
    """
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.active
    for tab, content in (sheet, rows), (book.create_sheet("Info"), [[note] for note in notes]):
        for row in content:
            tab.append([_NOT_IN_XML.sub(_excel_escape, cell) if isinstance(cell, str) else cell for cell in row])
        for place, column in enumerate(tab.columns):
            longest = max(len(str(cell.value or "")) for cell in column)
            tab.column_dimensions[column[0].column_letter].width = min(longest + 3, _WIDEST_COLUMN)
            for cell in column:
                cell.alignment = Alignment(wrap_text=True, vertical="top")
                if isinstance(cell.value, str):
                    cell.data_type = "s"
                if place not in choices or tab is not sheet:
                    cell.number_format = "@"  # so that it is still text after an edit
    for place, allowed in choices.items():
        rule = DataValidation("list", f'"{",".join(map(str, allowed))}"', showErrorMessage=True, allow_blank=True)
        letter = sheet.cell(1, place + 1).column_letter
        rule.add(f"{letter}2:{letter}{sheet.max_row}")
        sheet.add_data_validation(rule)
    for cell in sheet[1]:
        cell.font = Font(bold=True)
    sheet.freeze_panes = "A2"
    with replacing(path) as temporary:
        book.save(temporary)


def _excel_escape(character: re.Match[str]) -> str:
    return f"_x{ord(character[0]):04X}_"


def read_sheet(path: Path, columns: Sequence[str], encoding: str = "utf-8") -> list[tuple[int, list[str]]]:
    """Return the named columns of each row that has any text in them, with the row's number."""
    check_size(path)
    table = Table(path, "xlsx" if path.suffix.lower() == ".xlsx" else "csv", encoding)

    def text(cell: str) -> str:
        escaped = table.kind == "csv" and cell.startswith("'") and _FORMULA.match(cell)
        return (cell[1:] if escaped else cell).strip()

    names = [name.partition("(")[0].strip() for name in columns]  # a hint may have been changed or removed
    rows = ((number, list(map(text, cells))) for number, cells in table.columns(names, short_rows=True))
    return [(number, cells) for number, cells in rows if any(cells)]


def whole_number(cell: str) -> int | None:
    """Read a whole number as it is typed, or as a spreadsheet formats it: `4`, `+1`, `−2` or `4,0`."""
    number = _WHOLE_NUMBER.fullmatch(cell)
    return int(number[2]) * (-1 if number[1] else 1) if number else None
