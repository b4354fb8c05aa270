"""Sheets that people open in a spreadsheet program and hand back: CSV and xlsx. Text in them stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from zipfile import BadZipFile

from data_prep.errors import UserError
from data_prep.files import open_bytes, read_lines, replacing

Value = str | float | None
Rows = Iterable[Sequence[Value]]

# In CSV, only a leading apostrophe keeps such text from running as a formula. Text that already has one gets another.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
_WHOLE_NUMBER = re.compile(r"'?(?:\+|([-−–]))? ?([0-9]{1,9})(?:[.,]0{1,2})?")
_DELIMITERS = ",;\t"
_WIDEST_COLUMN = 60


def csv_line(row: Sequence[Value]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row)
    return line.getvalue()


def csv_bytes(rows: Rows) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    return "".join(map(csv_line, rows)).encode("utf-8-sig", errors="replace")


def write_csv(path: Path, rows: Rows) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(csv_bytes(rows))


def write_xlsx(path: Path, rows: Rows, notes: Sequence[str], choices: Mapping[int, Sequence[int]]) -> None:
    """`notes` go on a second tab. `choices` has the numbers allowed in a column, by its place from 0."""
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
    """The named columns of each row that has any text, with the row's number as a spreadsheet shows it.

    The header may stand below a title, in any letter case, and with a hint in brackets after each name.
    """
    wanted = list(map(_column_name, columns))
    for rows in _xlsx_tabs(path) if path.suffix.lower() == ".xlsx" else [_csv_rows(path, wanted, encoding)]:
        numbered = enumerate(rows, 1)
        header = next((names for _, row in numbered if set(wanted) <= set(names := list(map(_column_name, row)))), None)
        if header is None:
            continue
        if twice := [name for name in wanted if header.count(name) > 1]:
            raise UserError(f"{path} has the column {twice[0]!r} twice. Rename or remove one.")
        width = max(place for place, name in enumerate(header, 1) if name)
        found = []
        for number, row in numbered:
            # An unquoted delimiter in a sentence would move every later cell along.
            if any(cell.strip() for cell in row[width:]):
                raise UserError(f"{path}, row {number} has more cells than the header. Name that column, or clear it.")
            if any(cell.strip() for cell in row):
                found.append((number, [(row + [""] * width)[header.index(name)].strip() for name in wanted]))
        return found
    raise UserError(
        f"{path} has no header with the columns {', '.join(wanted)}. Put a row with these names above them."
    )


def whole_number(cell: str) -> int | None:
    """As typed, or as a spreadsheet formats it: `4`, `+1`, `−2` or `4,0`."""
    number = _WHOLE_NUMBER.fullmatch(cell)
    return int(number[2]) * (-1 if number[1] else 1) if number else None


def _column_name(text: str) -> str:
    return text.partition("(")[0].strip().lower()


def _csv_rows(path: Path, wanted: list[str], encoding: str) -> Iterator[list[str]]:
    lines = [line + "\n" for line in read_lines(path, encoding)]
    # Excel's delimiter depends on its language, and the header shows which it was.
    fitting = (
        delimiter
        for line in lines
        for delimiter in _DELIMITERS
        if set(wanted) <= set(map(_column_name, line.replace('"', "").split(delimiter)))
    )
    if (delimiter := next(fitting, None)) is None:
        return
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    try:
        for row in reader:
            yield [cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell for cell in row]
    except csv.Error as error:
        raise UserError(f"{path}, line {reader.line_num}: {error}. Check its quotation marks.") from error


def _xlsx_tabs(path: Path) -> list[list[list[str]]]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    with open_bytes(path) as stream:
        content = io.BytesIO(stream.read())
    try:
        book = load_workbook(content, data_only=True)  # of a formula, the value that its author saw
    except (BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise UserError(f"{path} is no usable xlsx file ({error}). Save it again, as xlsx or CSV UTF-8.") from error
    return [[["" if cell is None else unescape(str(cell)) for cell in row] for row in tab.values] for tab in book]
