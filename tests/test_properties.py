"""What must hold for any text. Hypothesis draws the same examples each time."""

import csv
import unicodedata
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data_prep.cleaning import CleanSettings, filter_pairs
from data_prep.corpora import Source
from data_prep.io.files import read_lines
from data_prep.io.sheets import read_sheet, write_csv, write_xlsx
from data_prep.pairs import Pair, read_pairs, write_pairs
from data_prep.readers import read_rows
from data_prep.subwords.vocabulary import SubwordSettings, Vocabulary, learn_vocabulary
from data_prep.text import TextSettings, normalise
from nmt_simplify import UserError, score

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

AWKWARD = list("\u2028\x85\x0c\t\"',;=- .0µ½≥é\u0308") + ["<s>", "<2NL>", "<0x41>", "@@", "￭", "▁", "-LRB-", "_x000A_"]
characters = st.characters(codec="utf-8", exclude_characters="\r\n\ufeff\x00")
line = st.lists(characters | st.sampled_from([*AWKWARD, "neem", "niet", "5 mg"]), max_size=12).map("".join)
lines = st.lists(line, min_size=1, max_size=6)
pairs = st.lists(st.tuples(line, line), min_size=1, max_size=6)
ways = st.tuples(st.sampled_from(["", "\ufeff"]), st.sampled_from(["\n", "\r\n"]))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("properties")


def save(path, texts, way):
    mark, end = way
    path.write_bytes((mark + "".join(text + end for text in texts)).encode())
    return str(path)


@seeded
@given(lines, ways)
def test_lines_come_back_as_saved(folder, texts, way):
    save(folder / "lines", texts, way)
    assert list(read_lines(folder / "lines")) == texts


@seeded
@given(pairs, ways, ways, st.integers(0, 2))
def test_two_files_stay_aligned(folder, rows, one_way, other_way, blank_lines):
    sources, targets = zip(*rows, strict=True)
    files = [save(folder / "a", sources, one_way), save(folder / "b", [*targets, *[""] * blank_lines], other_way)]
    assert list(read_rows(Source(files))) == rows
    with pytest.raises(UserError, match="same number of lines"):
        list(read_rows(Source([files[0], save(folder / "b", [*targets, "one more"], other_way)])))


@seeded
@given(pairs, st.sampled_from(",;\t"))
def test_a_csv_file_gives_its_cells(folder, rows, delimiter):
    with (path := folder / "a.csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter=delimiter).writerows([("NL", "EN"), *rows])
    expected = [list(row) if "".join(row).strip() else ["", ""] for row in rows]
    assert list(read_rows(Source([str(path)], columns=["nl", "en"]))) == expected


@settings(seeded, max_examples=40)
@given(lines)
def test_a_sheet_comes_back_as_written(folder, texts):
    rows = [["text"], *([text] for text in texts)]
    write_csv(folder / "sheet.csv", rows)
    write_xlsx(folder / "sheet.xlsx", rows, ["note"], {})
    expected = [(number, [text.strip()]) for number, text in enumerate(texts, 2) if text.strip()]
    assert read_sheet(folder / "sheet.csv", ["text"]) == read_sheet(folder / "sheet.xlsx", ["text"]) == expected


@seeded
@given(st.binary(max_size=40), st.sampled_from(["txt", "csv", "tsv", "tmx", "xlsx", "txt.gz", "zip"]), st.booleans())
def test_any_bytes_give_rows_or_a_message(folder, content, suffix, with_header):
    (path := folder / f"any.{suffix}").write_bytes(b"a,b\n" * with_header + content)
    try:
        rows = list(read_rows(Source([str(path)], columns=["a", "b"])))
    except UserError as error:
        assert str(path) in str(error)
    else:
        assert all(isinstance(cell, str) for row in rows for cell in row)


@seeded
@given(pairs)
def test_cleaning_keeps_or_counts_each_pair_whole(folder, rows):
    rules, dropped = CleanSettings(True, True, True, 1, 8, False, 2), Counter()
    normal = [Pair(*(normalise(side, "nl", rules) for side in row), str(place)) for place, row in enumerate(rows * 2)]
    write_pairs(folder / "pairs", filter_pairs(normal, rules, dropped))
    kept = list(read_pairs(folder / "pairs"))
    assert all(pair == normal[int(pair.part)] for pair in kept)
    assert len(kept) + dropped.total() == len(normal) and len(kept) <= len(rows)


@pytest.fixture(scope="module", params=["subword_nmt", "sentencepiece"])
def vocabulary(request, tmp_path_factory):
    sentences = ["neem 5 mg niet in.", "niet meer dan één, zo nodig!"] * 5
    place = tmp_path_factory.mktemp(request.param)
    learn_vocabulary(sentences, {"<2NL>": sentences}, SubwordSettings(request.param, 300), place)
    return Vocabulary(place)


@seeded
@given(line)
def test_subwords_lose_nothing(vocabulary, text):
    text = normalise(text, "nl", TextSettings(False, False))
    pieces = vocabulary.encode(text)
    assert vocabulary.decode(pieces) == text == unicodedata.normalize("NFC", text)
    assert all(piece in vocabulary.ids for piece in pieces) and {"<s>", "<2NL>"}.isdisjoint(pieces)


@settings(seeded, max_examples=40)
@given(st.lists(st.tuples(line, line, line), min_size=2, max_size=4), st.sampled_from(["nl", "en"]))
def test_scores_stay_within_their_bounds(rows, lang):
    sources, outputs, references = zip(*rows, strict=True)
    result = score(sources, outputs, [references], lang, resamples=100)
    for scores in result["scores"], *result["baselines"].values():
        assert all(0 <= value <= 100 for value in scores.values()), scores
    assert all(
        0 <= low <= high <= 100 for name in result["scores"] for low, high in [result["intervals"]["output"][name]]
    )
    assert all(0 < p <= 1 for values in result["p_values"].values() for p in values.values())
    assert result["baselines"]["copy"]["faithful"] == 100
