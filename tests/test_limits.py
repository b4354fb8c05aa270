import gzip
import json
import zipfile

import pytest

from data_prep.corpora import Source
from data_prep.io import tables
from data_prep.io.files import read_lines
from data_prep.io.limits import HELD_BYTES, LINE_CHARACTERS, SENTENCE_CHARACTERS
from data_prep.io.sheets import read_sheet, write_xlsx
from nmt_simplify import UserError, load, score
from nmt_simplify.cli import main
from nmt_simplify.commands import simplify
from nmt_simplify.experiment.stages.sources import read_test_set


def test_a_line_may_reach_the_limit_and_no_further(tmp_path):
    line = "é" * LINE_CHARACTERS
    (path := tmp_path / "a.gz").write_bytes(gzip.compress(f"\ufeff{line}\r\nshort\n{line}e\n".encode()))
    lines = read_lines(path)
    assert [next(lines), next(lines)] == [line, "short"]
    with pytest.raises(UserError, match="line 3 is over the limit of 1,000,000"):
        next(lines)


def test_an_endless_line_is_refused(capsys):
    assert main(["simplify", "--model", "lexical-en", "/dev/zero"]) == 2
    assert "line 1 is over the limit" in capsys.readouterr().err


def test_a_sentence_over_the_limit_is_refused_before_any_output(tmp_path, capsys, monkeypatch):
    long = "Neem het in. " * (SENTENCE_CHARACTERS // 12)
    (path := tmp_path / "in.txt").write_text(f"Eén.\nTwee.\n{long}\n")
    monkeypatch.setattr(simplify, "_BLOCK_CHARACTERS", 1)
    assert main(["simplify", "--model", "lexical-nl", str(path)]) == 2
    output, message = capsys.readouterr()
    assert output == "" and "Line 3 has" in message and "--paragraphs" in message
    assert main(["simplify", "--model", "lexical-nl", "--paragraphs", str(path)]) == 0
    assert capsys.readouterr().out == path.read_text()
    for refusing in (
        lambda: load("lexical-nl").simplify([long]),
        lambda: score(["a"], [long], [["a"]]),
        lambda: read_test_set(Source([str(path)] * 2)),
    ):
        with pytest.raises(UserError, match="limit for a sentence is 100,000"):
            refusing()


def test_a_file_too_large_to_hold_is_refused(tmp_path, capsys):
    with (path := tmp_path / "large.csv").open("wb") as stream:
        stream.truncate(HELD_BYTES + 1)
    assert main(["score", "--lang=nl", *(f"--{name}={path}" for name in ("source", "output", "refs"))]) == 2
    assert "large.csv is over 100 MB" in capsys.readouterr().err
    with zipfile.ZipFile(tmp_path / "small.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.write(path, "large.csv")
    for large in path, tmp_path / "small.zip/large.csv":
        with pytest.raises(UserError, match="over 100 MB"):
            read_sheet(large, ["a"])
        with pytest.raises(UserError, match="over 100 MB"):
            read_test_set(Source([str(large)], columns=["a", "b"]))


def test_a_workbook_is_measured_unpacked(tmp_path, monkeypatch):
    write_xlsx(path := tmp_path / "a.xlsx", [["a"], ["x" * 30_000]], ["note"], {})
    monkeypatch.setattr(tables, "UNPACKED_WORKBOOK_BYTES", 2 * path.stat().st_size)
    with pytest.raises(UserError, match="unpacks to over"):
        read_sheet(path, ["a"])


@pytest.mark.parametrize("options", [[], ["--json"], ["--paragraphs"], ["--paragraphs", "--json"]])
def test_blocks_change_no_output_and_no_line_number(options, tmp_path, capsys, monkeypatch):
    (path := tmp_path / "in.txt").write_text(
        "Let op\n\nMeld hypertensie. Neem bijv. 5 mg\nper dag.\n- Geen koorts.\n" * 2
    )
    command = ["simplify", "--model", "lexical-nl", "--explain", *options, str(path)]
    assert main(command) == 0
    whole = capsys.readouterr()
    monkeypatch.setattr(simplify, "_BLOCK_CHARACTERS", 1)
    assert main(command) == 0
    assert capsys.readouterr() == whole and "line 8: hypertensie" in whole.err


def test_a_models_warning_names_the_line_in_the_file(zeroshot_run, tmp_path, capsys, monkeypatch):
    (path := tmp_path / "in.txt").write_text("Eén. Twee. Drie. Vier.\n\n" + "Neem " * 400 + "niet.\n")
    monkeypatch.setattr(simplify, "_BLOCK_CHARACTERS", 1)
    assert main(["simplify", "--model", str(zeroshot_run.path), "--paragraphs", "--json", str(path)]) == 0
    output, warnings = capsys.readouterr()
    assert [json.loads(line)["line"] for line in output.splitlines()] == [1, 1, 1, 1, 3]
    assert "line 3: longer than" in warnings
