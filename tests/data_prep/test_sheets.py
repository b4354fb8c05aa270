import csv

import openpyxl
import pytest

from data_prep.io.errors import UserError
from data_prep.io.sheets import read_sheet, write_csv, write_xlsx


def test_text_stays_text_and_comes_back_unchanged(awkward, tmp_path):
    texts = [*awkward, "'s Avonds", "007", "regel\neen", "bel\x07"]
    rows = [["tekst", "cijfer (1 tot 5)"], *([text, -2] for text in texts)]
    write_csv(tmp_path / "a.csv", rows)
    write_xlsx(tmp_path / "a.xlsx", rows, ["=noot"], {1: range(-2, 3)})
    for name in "a.csv", "a.xlsx":
        assert read_sheet(tmp_path / name, ["tekst", "cijfer"]) == [
            (n, [text, "-2"]) for n, text in enumerate(texts, 2)
        ]
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as stream:
        assert not any(row[0].startswith(tuple("=+-@")) for row in csv.reader(stream))
    assert {cell.data_type for tab in openpyxl.load_workbook(tmp_path / "a.xlsx") for cell in tab["A"]} == {"s"}


@pytest.mark.parametrize(
    ("content", "number"),
    [
        ('a,b\n"x; é, y",4\n', 2),
        ('\ufeffA ;B (hint);;\r\n;;;\r\n"x; é, y";4;;\r\n\r\n', 3),
        ('sep=;\nMijn titel\n\nb;noot;a\n4;ja;"x; é, y"', 5),
        ("a\tb\nx; é, y\t 4 \n", 2),
    ],
)
def test_sheets_as_spreadsheets_save_them(content, number, tmp_path):
    (tmp_path / "a.csv").write_bytes(content.encode())
    assert read_sheet(tmp_path / "a.csv", ["a", "b"]) == [(number, ["x; é, y", "4"])]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"a,c\n1,2\n", "no header with the columns a, b"),
        ("a.csv", b"a,b,B\n1,2,3\n", "'b' twice"),
        ("a.csv", b"a,b\n0,5 mg,2\n", "row 2 has 3 cells"),
        ("a.csv", b'a,b\n1,"x\n2,y\n', "line 3: .*quotation marks"),
        ("a.csv", "a,b\né,2\n".encode("cp1252"), "--encoding"),
        ("a.xlsx", b"a,b\n", "no usable xlsx"),
    ],
)
def test_an_unclear_sheet_is_refused(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message):
        read_sheet(tmp_path / name, ["a", "b"])
