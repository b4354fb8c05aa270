"""Each kind of table that users bring, saved in each way that they save them, gives the clean file's result."""

import csv
import datetime
import io
import unicodedata

import openpyxl
import pytest

from data_prep.cleaning import CleanSettings
from data_prep.corpora import Corpus, DataSettings, Source
from data_prep.io.sheets import read_sheet
from data_prep.pairs import read_pairs
from nmt_simplify import UserError, load, load_ratings
from nmt_simplify.experiment.cache import Cache
from nmt_simplify.experiment.stages.clean import PAIRS, clean_stage
from nmt_simplify.experiment.stages.sources import read_test_set
from nmt_simplify.human.answers import import_answers
from nmt_simplify.human.export import export_survey
from nmt_simplify.human.survey import Design

PAIR_ROWS = [
    ["origineel", "één"],
    ['De patiënt neemt 0,5 mg; "zo nodig".', "Neem 0,5 mg."],
    ["Staak het.", "Stop ermee."],
]


def text(rows, delimiter=",", end="\n", **dialect):
    csv.writer(stream := io.StringIO(), delimiter=delimiter, lineterminator=end, **dialect).writerows(rows)
    return stream.getvalue()


def workbook(*tabs):
    book = openpyxl.Workbook()
    for tab, rows in zip([book.active, book.create_sheet()], tabs, strict=False):
        for row in rows:
            tab.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def titled(rows):
    return [["Mijn lijst, versie 2"], [], *rows]


def with_gaps(rows):
    return [spaced for row in rows for spaced in (row, [""] * len(row), [])]


WAYS = {
    "byte-order mark.csv": lambda rows: "\ufeff" + text(rows),
    "crlf.csv": lambda rows: text(rows, end="\r\n"),
    "no last line end.csv": lambda rows: text(rows).rstrip("\n"),
    "trailing blank lines.csv": lambda rows: text(rows) + "\n\n  \n",
    "semicolons.csv": lambda rows: text(rows, ";"),
    "tabs.csv": lambda rows: text(rows, "\t"),
    "all quoted.csv": lambda rows: text(rows, quoting=csv.QUOTE_ALL),
    "empty columns.csv": lambda rows: text([["", *row, ""] for row in rows]),
    "CAPITALS.CSV": lambda rows: text([[f" {name.upper()} " for name in rows[0]], *rows[1:]]),
    "decomposed header.csv": lambda rows: unicodedata.normalize("NFD", text(rows[:1])) + text(rows[1:]),
    "empty rows.csv": lambda rows: text(with_gaps(rows)),
    "title.csv": lambda rows: text(titled(rows)),
    "patiënt (v2), as Dutch Excel has it.csv": lambda rows: "\ufeff" + text(titled(with_gaps(rows)), ";", "\r\n"),
    "plain.xlsx": workbook,
    "second tab.xlsx": lambda rows: workbook([["Lees mij", datetime.date(2026, 1, 2)]], titled(with_gaps(rows))),
}


@pytest.fixture(params=WAYS)
def saved(request, tmp_path):
    def save(rows):
        content = WAYS[request.param](rows)
        (path := tmp_path / request.param).write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def test_a_corpus(saved, tmp_path):
    corpus = Corpus("A", "B", {"own": Source([str(saved(PAIR_ROWS))], columns=PAIR_ROWS[0])})
    data = DataSettings({"A": "nl", "B": "nl"}, ["A", "B"], {"own": corpus})
    cleaned = clean_stage(Cache(tmp_path), "own", data, CleanSettings(False, False, True, 0, 99, False, 2))
    assert [list(pair[:2]) for pair in read_pairs(cleaned.folder / PAIRS)] == PAIR_ROWS[1:]


def test_a_test_set(saved):
    sources, (references,) = read_test_set(Source([str(saved(PAIR_ROWS))], columns=PAIR_ROWS[0]))
    assert list(map(list, zip(sources, references, strict=True))) == PAIR_ROWS[1:]


def test_a_lexicon(saved):
    sheet = saved([["term", "plain"], ["zoönose", "ziekte van dieren; erg"], ["qq", "vaak, heel vaak"]])
    output = load("lexical-nl", lexicons=[sheet], guard=False).simplify(["Is zoönose qq?"])
    assert output == ["Is ziekte van dieren; erg vaak, heel vaak?"]


def test_made_up_ratings(saved, tmp_path):
    sources, outputs = zip(*PAIR_ROWS[1:], strict=True)
    export_survey(tmp_path / "survey", sources, {"a": outputs}, [outputs], "nl", Design(["an"], None, False, 1), None)
    with (tmp_path / "survey/raters/an.csv").open(encoding="utf-8-sig", newline="") as stream:
        header, *rows = csv.reader(stream)
    import_answers(tmp_path / "survey", [saved([header, *([*row[:3], 4, 5, -1] for row in rows)])])
    assert load_ratings(tmp_path / "survey")[["meaning", "grammar", "simplicity"]].values.tolist() == [[4, 5, -1]] * 2


def test_text_that_a_spreadsheet_made_a_date_is_named(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(workbook([["term", "plain"], [datetime.date(2026, 2, 1), "een halve"]]))
    with pytest.raises(UserError, match="row 2 holds a date"):
        read_sheet(tmp_path / "a.xlsx", ["term", "plain"])
