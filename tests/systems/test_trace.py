import json
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data_prep.io.sheets import read_sheet
from nmt_simplify import load
from nmt_simplify.cli import main
from nmt_simplify.resources import BUNDLED
from nmt_simplify.runs.finished import open_runs
from nmt_simplify.runs.outputs import read_outputs
from nmt_simplify.steps.edits import Edit, edits_between
from nmt_simplify.systems.trace import trace_from_record


def edited(text, edits):
    for edit in reversed(edits):
        assert text[edit.start : edit.end] == edit.old
        text = text[: edit.start] + edit.new + text[edit.end :]
    return text


@given(st.text("ab .,-\t"), st.text("ab .,-\t"))
def test_the_edits_between_two_texts_turn_one_into_the_other(before, after):
    assert edited(before, edits_between(before, after)) == after


def test_an_edit_covers_whole_words_and_no_more():
    assert edits_between("Neem 0,5 mg per os.", "Neem 0,5 mg via de mond.") == [Edit(12, 18, "per os", "via de mond")]


@pytest.mark.parametrize(("model", "folder"), [("lexical-en", "instructions_en"), ("lexical-nl", "medical_nl")])
def test_a_lexical_steps_edits_give_its_output_exactly(model, folder):
    sources = [
        "Take 10mg w/food",
        *(cells[0] for _, cells in read_sheet(BUNDLED / folder / "dev.tsv", ["source"], "utf-8")),
    ]
    traces = load(model).trace(sources)
    assert sum(bool(trace.steps[0].edits) for trace in traces) > 50
    for trace in traces:
        assert edited(trace.source, trace.steps[0].edits) == trace.output
        assert trace_from_record(json.loads(json.dumps(asdict(trace)))) == trace


@pytest.mark.parametrize("sentence", ["Bij kelvarose ontstaat hypertensie.", "Dit heet kelvarose."])
def test_explain_reports_no_replacement_that_the_guard_undid(sentence, tmp_path, capsys):
    (sheet := tmp_path / "terms.csv").write_text("term,plain\nkelvarose,geen ziekte\n")
    (file := tmp_path / "in.txt").write_text(sentence)
    command = ["simplify", "--model", "lexical-nl", "--lexicon", str(sheet), "--explain", str(file)]
    assert main(command) == 0
    output, explanation = capsys.readouterr()
    assert "kelvarose" in output and "kelvarose ->" not in explanation
    assert "kelvarose kept: the guard refused “geen ziekte”" in explanation and "negation added" in explanation
    assert ("hypertensie -> hoge bloeddruk" in explanation) == ("hypertensie" in sentence)
    assert main([*command, "--no-guard"]) == 0
    assert "kelvarose -> geen ziekte" in capsys.readouterr().err


def test_a_trace_has_the_rejected_candidates_and_the_cuts(zeroshot_run):
    short, long = load(zeroshot_run.path).trace(["Neem niet meer dan 17,5 mg.", "Neem " * 400 + "niet."])
    (step,) = short.steps
    assert step.refused and step.edits == [] and len(step.rejected) > 1
    assert all("number" in [finding.kind for finding in rejection.findings] for rejection in step.rejected)
    assert ["split" in [warning.kind for warning in one.steps[0].warnings] for one in (short, long)] == [False, True]


def test_a_run_stores_the_traces_that_load_gives(pivot_run):
    (run,) = open_runs([pivot_run.path])
    stored = run.traces("demo", read_outputs(pivot_run.outputs("demo")))
    assert stored == load(pivot_run.path, guard=False).trace([trace.source for trace in stored])
    assert any(step.warnings for trace in stored for step in trace.steps)


def test_explain_shows_the_hops_of_a_neural_system(pivot_run, tmp_path, capsys):
    (file := tmp_path / "in.txt").write_text("Neem niet meer dan 17,5 mg.")
    assert main(["simplify", "--model", str(pivot_run.path), "--explain", str(file)]) == 0
    explanation = capsys.readouterr().err
    assert "line 1: ENMed: " in explanation and "line 1: NLSimp rejected “" in explanation
