"""A new kind of step is one file (support/phrasebook_step.py) and one line in the table."""

import shutil

import pytest
from phrasebook_step import PhrasebookSpec

from data_prep.io.files import read_json
from nmt_simplify import Results, UserError, load
from nmt_simplify.cli import main
from nmt_simplify.steps.kinds import STEP_KINDS

SOURCES = ["Staak de behandeling bij pyrexie.", "Gebruik maximaal 5 mg."]
REFERENCES = ["Stop de behandeling bij koorts.", "Neem hoogstens 5 mg."]
COMMAND = [
    "run",
    "system=custom",
    "steps.book={kind:phrasebook,file:phrases.tsv}",
    "guard.enabled=true",
    "data.test_sets.demo.files=[test.tsv]",
    "~data.dev_sets.demo_dev",
    "score.resamples=100",
    "run_dir=run",
]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setitem(STEP_KINDS, "phrasebook", PhrasebookSpec)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "phrases.tsv").write_text("Staak\tStop\npyrexie\tkoorts\n5 mg\t50 mg\n")
    (tmp_path / "test.tsv").write_text("".join(f"{one}\t{two}\n" for one, two in zip(SOURCES, REFERENCES, strict=True)))
    return tmp_path


def test_a_new_kind_is_run_stored_loaded_guarded_and_reported(folder, capsys):
    assert main([*COMMAND, "--report=report.html"]) == 0
    guarded = [REFERENCES[0], SOURCES[1]]
    assert (folder / "run/outputs/demo/output.txt").read_text().splitlines() == guarded
    assert "The guard refused the outputs of run for 50.0%" in capsys.readouterr().out

    stored = read_json(folder / "run/system.json")
    assert stored["steps"] == [
        {"kind": "phrasebook", "name": "book", "language": "nl", "file": "phrases.tsv", "times": 1}
    ]
    assert list(stored["checksums"]) == ["models/step.book/phrases.tsv"]

    (folder / "phrases.tsv").unlink()
    moved = shutil.move(folder / "run", folder / "moved")
    assert load(moved).simplify(SOURCES) == guarded
    assert load(moved, guard=False).simplify(SOURCES) == [REFERENCES[0], "Gebruik maximaal 50 mg."]

    assert Results(moved, resamples=100).hops()[["variety", "text"]].values.tolist() == [
        ["book", one] for one in guarded
    ]
    assert "refused by the guard: number lost: 5" in (folder / "report.html").read_text()


def test_a_changed_input_file_does_not_overwrite_the_run(folder, capsys):
    assert main(COMMAND) == 0
    (folder / "phrases.tsv").write_text("Staak\tEindig\n")
    assert main(COMMAND) == 2
    assert "have changed since: phrases.tsv" in capsys.readouterr().err
    assert main([*COMMAND, "run_dir=other"]) == 0
    assert load("other").simplify(SOURCES)[0].startswith("Eindig")


def test_steps_follow_a_trained_system_in_their_order(folder, pivot_run, quick, capsys):
    book, plain = "steps.book={kind:phrasebook,file:phrases.tsv}", "steps.plain={kind:bundled_lexical,model:lexical-nl}"
    command = ["run", *quick, "system.then=lexical-nl", "until=train", "run_dir=run"]
    assert main([*command, book, plain]) == 0
    (trace,) = load("run").trace(SOURCES[:1])
    assert list(trace.hops) == ["ENMed", "ENSimp", "NLSimp", "book", "plain", "lexical"]
    for changed in [plain, book], [book], []:
        assert main([*command, *changed]) == 2
        assert "have changed since: steps" in capsys.readouterr().err


def test_a_bundled_model_is_scored_as_a_run(folder):
    assert (
        main([*(one for one in COMMAND if "book" not in one), "steps.plain={kind:bundled_lexical,model:lexical-nl}"])
        == 0
    )
    outputs = (folder / "run/outputs/demo/output.txt").read_text().splitlines()
    assert outputs == load("lexical-nl").simplify(SOURCES) != SOURCES


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ("system=custom", "needs a step"),
        ("system.name=other", "choose one of: pivot, zeroshot, lexical, custom"),
        ("steps.a=1", "steps.a: Its `kind` is ''"),
        ("steps.a.kind=seq2seq", "choose one of: bundled_lexical, phrasebook"),
        ("steps.a.kind=phrasebook", "steps.a: .*file"),
        ("steps.a={kind:phrasebook,file:a,timez:2}", "steps.a: .*timez"),
        ("steps.a={kind:phrasebook,file:a,language:en}", "steps.a must write 'nl'"),
        ("steps.a={kind:bundled_lexical,model:lexical-en}", "another language"),
        ("steps.NLSimp={kind:phrasebook,file:a}", "after a variety"),
    ],
)
def test_a_step_that_cannot_work_is_refused_at_once(folder, settings, overrides, message):
    with pytest.raises(UserError, match=message):
        settings(overrides)
