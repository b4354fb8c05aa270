"""Every flag, setting, function and JSON field of a release stays in every later one. More may be added."""

import json
from pathlib import Path

import pytest
from interface import interface, paths

from data_prep.io.files import read_json
from nmt_simplify import Results
from nmt_simplify.cli import main

STORED = Path(__file__).with_name("stored")
COLUMNS = {
    "scores": "test_set label system metric score low high signature",
    "paired_tests": "test_set system against metric difference p",
    "warnings": "test_set warning",
    "sentences": "test_set system sentence source output problems sari bleu references",
    "hops": "test_set system sentence hop variety text problems meaning lost_here",
    "data_funnel": "system stage subject in out dropped",
    "selection": "system corpus line similarity source target nearest_seed",
    "learning_curves": "system model step train_perplexity accuracy perplexity",
}


@pytest.mark.parametrize("release", sorted(STORED.glob("interface-*.json")), ids=lambda path: path.stem)
def test_nothing_of_the_released_interface_is_gone(release):
    now = interface()
    gone = {kind: sorted(set(names) - set(now[kind])) for kind, names in read_json(release).items()}
    assert gone == {kind: [] for kind in gone}


@pytest.mark.parametrize("file", ["scores.json", "counts.json", "run.json", "models/zeroshot/model.json"])
def test_a_new_run_has_the_json_fields_of_a_released_one(file, zeroshot_run):
    released = set(paths(read_json(STORED / "format-1/zeroshot" / file)))
    # These keys name a run's own files, drops and control tokens.
    own = ("sources.", "stages.dropped.", "config.control.values.")
    assert {path for path in released if not path.startswith(own)} <= set(paths(read_json(zeroshot_run.path / file)))


def test_the_frames_keep_their_columns(pivot_run):
    results = Results(pivot_run.path, resamples=100)
    for frame, columns in COLUMNS.items():
        assert set(columns.split()) <= set(getattr(results, frame)().columns), frame


def test_simplify_keeps_its_json_fields_and_its_names_for_steps(tmp_path, capsys):
    (file := tmp_path / "in.txt").write_text("Meld hypertensie.")
    lexical_run = str(STORED / "format-1/lexical")
    assert main(["simplify", "--model", "lexical-nl", "--then", lexical_run, "--json", str(file)]) == 0
    output = "Meld hoge bloeddruk."
    released = {"line": 1, "source": "Meld hypertensie.", "output": output, "flags": [], "refused": False}
    released["hops"] = {"lexical": output, "lexical_2": output}
    assert released.items() <= json.loads(capsys.readouterr().out).items()
