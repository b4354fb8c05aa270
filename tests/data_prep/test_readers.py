import gzip
import zipfile
from collections import Counter

import pytest

from data_prep.corpora import Source
from data_prep.io.errors import UserError
from data_prep.io.files import read_lines
from data_prep.readers import OTHER_ROWS, read_rows

TMX = """
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><body>
<tu><tuv xml:lang="EN-GB"><seg>Take <bpt i="1">&lt;b&gt;</bpt><hi>one</hi> tablet.</seg></tuv>
<tuv xml:lang="DA"><seg>Tag en.</seg></tuv><tuv xml:lang="NL"><seg>Neem één
tablet.</seg></tuv></tu>
<tu><tuv xml:lang="EN"><seg>Alone.</seg></tuv></tu>
</body></tmx>"""


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


def rows(*paths, **settings):
    return [list(row) for row in read_rows(Source([str(path) for path in paths], **settings))]


def test_only_line_feeds_end_a_line(file):
    path = file("a", "Neem één tablet.\u2028Niet\x0ckauwen.\nBel\x85de arts.\n")
    assert list(read_lines(path)) == ["Neem één tablet.\u2028Niet\x0ckauwen.", "Bel\x85de arts."]


@pytest.mark.parametrize("text", ["é\nb\n", "\ufeffé\nb\n", "é\r\nb\r\n", "é\nb"])
def test_ways_to_save_a_file_give_the_same_lines(file, text):
    assert list(read_lines(file("a", text))) == ["é", "b"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_must_be_named(file, encoding):
    path = file("a.txt", "patiënt\r\n".encode(encoding))
    with pytest.raises(UserError, match=r"a\.txt.*--encoding"):
        list(read_lines(path))
    assert list(read_lines(path, encoding)) == ["patiënt"]


def test_old_mac_line_ends_are_named(file):
    with pytest.raises(UserError, match="CR alone"):
        list(read_lines(file("a", "one\rtwo\r")))


def test_a_blank_line_keeps_the_sides_aligned(file):
    assert rows(file("s", "a\n\nc\n"), file("t", "A\nB\nC\n\n\n")) == [["a", "A"], ["", "B"], ["c", "C"]]


def test_unequal_sides_name_both_files_and_counts(file):
    with pytest.raises(UserError, match=r"s\.nl has 2, .*t\.en has 4"):
        rows(file("s.nl", "a\nb\n"), file("t.en", "A\nB\n\nD\n"))


def test_gz_and_zip(file, tmp_path):
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        archive.writestr("sub/c.en", "one\n")
    assert rows(file("c.nl.gz", gzip.compress("één\n".encode())), tmp_path / "c.zip/sub/c.en") == [["één", "one"]]
    for wrong in "c.zip", "c.zip/c.nl":
        with pytest.raises(UserError, match="It holds: sub/c.en"):
            rows(tmp_path / wrong)


def test_damaged_archives(file):
    for path in file("a.gz", gzip.compress(b"text\n" * 99)[:-12]), file("b.zip", "not a zip") / "member":
        with pytest.raises(UserError, match="damaged archive"):
            rows(path)


def test_tsv_is_unquoted_and_filtered(file):
    counts = Counter()
    source = Source([str(file("a.tsv", 'en/1\t"open\tx\nda/1\tb\ty\n'))], columns=["3", "2"], where={"1": "en/"})
    assert list(read_rows(source, counts)) == [["x", '"open']]
    assert counts == {OTHER_ROWS: 1}


def test_csv_as_a_spreadsheet_saves_it(file):
    path = file("a.CSV", '\ufeffMy corpus;\r\nEN ; Nl\r\n"a; b";"c\r\nd"\r\n;\r\n')
    assert rows(path, columns=["nl", "en"], delimiter=";") == [["c\nd", "a; b"], ["", ""]]
    assert rows(path, columns=["nl", "en"]) == [["c\nd", "a; b"], ["", ""]]
    with pytest.raises(UserError, match="delimiter"):
        rows(path, columns=["1", "2"])


@pytest.mark.parametrize("second_line", ["only one", "0,5 mg,half", '"open,quote'])
def test_a_malformed_row_is_named(file, second_line):
    with pytest.raises(UserError, match="(row|line) 2"):
        rows(file("a.csv", f"a,b\n{second_line}\n"), columns=["1", "2"])


def test_tmx(file):
    path = file("a.tmx.gz", gzip.compress(TMX.encode()))
    assert rows(path, columns=["nl", "en"]) == [["Neem één\ntablet.", "Take one tablet."], ["", "Alone."]]
    with pytest.raises(UserError, match="has the languages"):
        rows(path, columns=["de", "en"])


@pytest.mark.parametrize("text", [TMX[:-30], '<!DOCTYPE tmx [<!ENTITY a "b">]><tmx>&a;</tmx>'])
def test_broken_tmx_and_entities_are_refused(file, text):
    with pytest.raises(UserError, match="not usable TMX"):
        rows(file("a.tmx", text), columns=["nl", "en"])
