import json
import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from nmt_simplify import Results, UserError

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


@pytest.fixture(scope="module")
def results(runs):
    return Results(*runs, resamples=100)


def test_scores_equal_the_runs_own(pivot_run):
    stored = json.loads(pivot_run.scores.read_text())
    scores = Results(pivot_run.path, resamples=100).scores().set_index(["system", "metric"])
    for system, name, values in ("pivot", "output", stored["scores"]), ("copy", "copy", stored["baselines"]["copy"]):
        for metric, value in values.items():
            row = scores.loc[system, metric]
            assert [row.score, row.low, row.high] == pytest.approx([value, *stored["intervals"][name][metric]])


def test_the_hop_that_lost_the_meaning(results):
    lost = results.hops().query("system == 'pivot' and lost_here and sentence <= 3")
    assert lost[["sentence", "variety"]].to_numpy().tolist() == [[1, "ENSimp"], [2, "ENMed"]]


def test_meaning_similarity_finds_a_loss_that_no_rule_does(runs, embedding_model, tmp_path):
    run = shutil.copytree(runs[0], tmp_path / "run")
    for name in "hop-3-NLSimp.txt", "output.txt":
        path = run / "outputs/demo" / name
        path.write_text(path.read_text().replace("Drink veel water.", "De zon schijnt."))
    for model, expected in (None, []), (embedding_model, [3]):
        hops = Results(run, meaning_model=model, resamples=100).hops()
        assert hops.query("sentence == 13 and lost_here").hop.tolist() == expected


def test_frames(results, runs):
    names = [run.name for run in runs]
    assert results.settings().to_dict("index") == {"system.name": dict(zip(names, ["pivot", "zeroshot"], strict=True))}
    assert len(results.paired_tests().query("metric == 'sari'")) == 5
    assert f"{names[1]} is no better than copying the source" in " ".join(results.warnings().warning)
    assert results.sentences().query("system == 'pivot' and numbers_kept == 0").output.tolist() == [
        "Neem elke dag 50 mg."
    ]
    funnel = results.data_funnel().query("system == 'pivot'").set_index("stage")
    assert funnel.loc["select", "out"] == len(results.selection().query("system == 'pivot'"))
    assert results.learning_curves().query("model == 'zeroshot'").step.tolist() == [2, 4]


def test_runs_with_other_sentences_share_no_table(runs, pivot_run):
    scores = Results(runs[0], pivot_run.path, resamples=100).scores()
    systems = scores.groupby("test_set", sort=False).system.first().tolist()
    assert systems == [str(runs[0]), str(pivot_run.path)]  # by path, as both folders are named `pivot`
    assert scores.groupby("test_set").system.nunique().tolist() == [3, 3]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("scores.json", None, "holds no scores"),
        ("scores.json", '{"format_version": 2}', "has format 2"),
        ("counts.json", '{"format_version": 1}', "is damaged"),
        ("run.json", "[]", "no format version"),
        ("outputs/demo/output.txt", "one line", "output.txt has 1 lines"),
    ],
)
def test_a_broken_run_is_a_clear_error(runs, name, content, message, tmp_path):
    path = shutil.copytree(runs[1], tmp_path / "run") / name
    path.write_text(content) if content else path.unlink()
    with pytest.raises(UserError, match=message):
        Results(tmp_path / "run")


def test_there_are_two_notebooks():
    assert [path.stem for path in NOTEBOOKS] == ["analyse_errors", "compare_runs"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_stored_clean_and_runs(path, runs, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in cells)
    for run, system in zip(runs, ["pivot", "zeroshot"], strict=True):
        shutil.copytree(run, tmp_path / f"runs/demo-{system}")
    (tmp_path / "notebooks").mkdir()
    NotebookClient(notebook, timeout=120).execute(cwd=tmp_path / "notebooks")
    assert all(cell.outputs for cell in cells[1:])
