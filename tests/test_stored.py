"""What users stored with an earlier release opens whole, and what a later one stored is refused by name."""

import json
import shutil
from pathlib import Path

import pytest

from nmt_simplify import Results, load, load_ratings
from nmt_simplify.cli import main

FORMAT_1 = Path(__file__).with_name("stored") / "format-1"


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "stored")


@pytest.mark.parametrize(("name", "guard"), [("zeroshot", False), ("lexical", True)])
def test_a_run_simplifies_and_scores_as_it_did(name, guard):
    run = FORMAT_1 / name
    sources, outputs = (
        (run / f"outputs/demo/{one}.txt").read_text("utf-8").splitlines() for one in ("source", "output")
    )
    assert load(run, guard=guard).simplify(sources) == outputs != sources
    scores = Results(run, resamples=100).scores().query("system == @name").set_index("metric").score
    expected = json.loads((run / "scores.json").read_bytes())["scores"]
    assert [scores[one] for one in ("sari", "bleu", "meteor")] == pytest.approx(
        [expected[one] for one in ("sari", "bleu", "meteor")]
    )


def test_the_runs_give_a_whole_report(tmp_path):
    assert main(["report", f"{FORMAT_1}/zeroshot", f"{FORMAT_1}/lexical", f"--out={tmp_path}/report.html"]) == 0
    page = (tmp_path / "report.html").read_text("utf-8")
    assert all(part in page for part in ("Table 2", "Table 3", "Table 4", "Learning curves", "Examples from everyday"))


def test_the_ratings_open(stored, capsys):
    means = load_ratings(stored / "survey").groupby("system")[["meaning", "grammar", "simplicity"]].mean()
    assert means.loc[["zeroshot", "lexical"]].to_numpy().tolist() == [[1, 1.5, -2], [4.5, 4, 1]]
    assert main(["survey", "import", f"{stored}/survey"]) == 0
    assert "4.50 [4.50, 4.50]" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("zeroshot/system.json", "simplify --model zeroshot survey/ratings.csv"),
        ("lexical/system.json", "simplify --model lexical survey/ratings.csv"),
        ("zeroshot/scores.json", "report zeroshot"),
        ("zeroshot/run.json", "report zeroshot"),
        ("zeroshot/counts.json", "report zeroshot"),
        ("zeroshot/run.json", "run run_dir=zeroshot"),
        ("survey/key.json", "survey import survey"),
        ("survey/ratings.json", "survey import survey"),
    ],
)
def test_a_newer_format_is_refused_by_name(file, command, stored, monkeypatch, capsys):
    monkeypatch.chdir(stored)
    Path(file).write_text(newer := json.dumps({"format_version": 99}))
    assert main(command.split()) == 2
    assert f"{file} has format 99" in capsys.readouterr().err
    assert Path(file).read_text() == newer
