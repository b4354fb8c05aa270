"""What users stored with an earlier release opens whole, and what a later one stored is refused by name."""

import json
import shutil
from pathlib import Path

import pytest

from nmt_simplify import Results, UserError, load, load_ratings
from nmt_simplify.cli import main
from nmt_simplify.runs.folder import RunFolder
from nmt_simplify.runs.system_file import read_system

STORED = Path(__file__).with_name("stored")
FORMAT_1, FORMAT_2 = STORED / "format-1", STORED / "format-2"
RUNS = [FORMAT_1 / "zeroshot", FORMAT_1 / "lexical", FORMAT_1 / "pivot", FORMAT_2 / "pivot", FORMAT_2 / "lexical"]


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "stored")


@pytest.mark.parametrize("run", RUNS, ids=lambda run: f"{run.parent.name}-{run.name}")
def test_a_run_simplifies_and_scores_as_it_did(run):
    guard = json.loads((run / "system.json").read_bytes())["guard"]["enabled"]
    sources, outputs = (
        (run / f"outputs/demo/{one}.txt").read_text("utf-8").splitlines() for one in ("source", "output")
    )
    traces = load(run, guard=guard).trace(sources)
    assert [trace.output for trace in traces] == outputs != sources
    for place, hop in enumerate(sorted(run.glob("outputs/demo/hop-*"))):
        assert [trace.steps[place].output for trace in traces] == hop.read_text("utf-8").splitlines()
    scores = Results(run, resamples=100).scores().query("system == @run.name").set_index("metric").score
    expected = json.loads((run / "scores.json").read_bytes())["scores"]
    assert [scores[one] for one in ("sari", "bleu", "meteor")] == pytest.approx(
        [expected[one] for one in ("sari", "bleu", "meteor")]
    )


def test_the_runs_give_a_whole_report(tmp_path):
    assert main(["report", f"{FORMAT_1}/zeroshot", f"{FORMAT_1}/lexical", f"--out={tmp_path}/report.html"]) == 0
    page = (tmp_path / "report.html").read_text("utf-8")
    assert all(part in page for part in ("Table 2", "Table 3", "Table 4", "Learning curves", "Examples from everyday"))


def test_a_format_1_system_reads_as_the_same_system_in_format_2():
    # The two pivots were made by the same command.
    assert read_system(RunFolder(FORMAT_1 / "pivot")) == read_system(RunFolder(FORMAT_2 / "pivot"))


def test_runs_of_both_formats_share_a_report(tmp_path):
    assert main(["report", *map(str, RUNS), f"--out={tmp_path}/report.html", "--resamples=100"]) == 0
    assert all(str(run) in (tmp_path / "report.html").read_text("utf-8") for run in RUNS if run.name != "zeroshot")


def test_a_format_1_run_is_repeated_by_the_command_that_made_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = shutil.copytree(FORMAT_1 / "pivot", tmp_path / "pivot")
    shutil.copy(STORED / "pivot-test.tsv", "test.tsv")
    assert main((STORED / "pivot-command.txt").read_text().split()) == 0
    assert json.loads((run / "system.json").read_bytes())["format_version"] == 2
    assert read_system(RunFolder(run)) == read_system(RunFolder(FORMAT_1 / "pivot"))
    assert (run / "data/medical.train.tsv").read_bytes() == (FORMAT_1 / "pivot/data/medical.train.tsv").read_bytes()
    assert len(Results(run, resamples=100).hops()) == 4 * 4  # sentences, and steps


@pytest.mark.parametrize(
    "file",
    [
        "pivot/casing.json",
        "pivot/models/ENMed-ENSimp/subwords/bpe.codes",
        "pivot/models/NLMed-ENMed/ctranslate2/model.bin",
        "lexical/models/lexical/lexicon-1/table.json",
    ],
)
def test_a_changed_or_missing_file_is_refused_by_name(file, tmp_path):
    path = shutil.copytree(FORMAT_2, tmp_path / "stored") / file
    run = tmp_path / "stored" / file.partition("/")[0]
    (path.parent / ".DS_Store").touch()
    load(run)
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(UserError, match=f"{file} differs"):
        load(run)
    path.unlink()
    with pytest.raises(UserError, match=f"{file} is missing"):
        load(run)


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
