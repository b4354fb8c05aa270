import json
import shutil

import pytest

from data_prep.io.files import read_json
from nmt_simplify import UserError, load
from nmt_simplify.engines.decoder import Decoded, Decoder
from nmt_simplify.systems.table import system_of


def test_the_pivot_has_three_models(settings):
    config = settings()
    plan = system_of(config).plan()
    assert [hop.model for hop in plan.hops] == list(plan.models) == ["NLMed-ENMed", "ENMed-ENSimp", "ENSimp-NLSimp"]


def test_the_zero_shot_model_learns_six_directions_but_not_its_goal(settings):
    config = settings("system=zeroshot")
    plan = system_of(config).plan()
    learned = {direction.name for _, direction in plan.models["zeroshot"]}
    assert len(learned) == 6
    assert [hop.direction.name for hop in plan.hops] == ["NLMed-NLSimp"]
    assert not learned & {"NLMed-NLSimp", "NLSimp-NLMed"}


def test_a_direct_corpus_is_refused_for_zero_shot(settings):
    with pytest.raises(UserError, match="would not be zero-shot"):
        settings("system=zeroshot", "+data.corpora.direct={source:NLSimp,target:NLMed,parts:{a:{files:[a,b]}}}")


def test_blank_lines_stay_blank_through_every_hop(pivot_run):
    traces = load(pivot_run.path, guard=False).trace(["Eén.", "", "  ", "Twee."])
    assert list(traces[0].hops) == ["ENMed", "ENSimp", "NLSimp"]
    assert [set(map(bool, trace.hops.values())) for trace in traces] == [{True}, {False}, {False}, {True}]


def test_models_read_normalised_text_and_users_get_ordinary_text(pivot_run, monkeypatch):
    seen = []
    monkeypatch.setattr(
        Decoder, "n_best", lambda _, lines, *rest: seen.append(lines) or [Decoded([one], []) for one in lines]
    )
    outputs = load(pivot_run.path, guard=False).simplify(["Geef de patie\u0308nt 5 mL Ascal ( 10 IE ) .", '"'])
    assert seen == [["geef de patiënt 5 ml ascal (10 ie).", ""]] * 3
    assert outputs == ["Geef de patiënt 5 mL Ascal (10 IE).", '"']


def test_the_zero_shot_output_keeps_to_the_target_varietys_pieces(zeroshot_run):
    allowed = "".join(read_json(zeroshot_run.model("zeroshot") / "subwords/vocabulary.json")["tags"]["<2NLSimp>"])
    (output,) = load(zeroshot_run.path, guard=False).simplify(["<2ENMed> Staak de behandeling."])
    assert output
    assert set(output.lower()) <= set(allowed + " ")


def test_a_moved_run_simplifies_alike_and_holds_no_pickle(zeroshot_run, tmp_path):
    moved = shutil.copytree(zeroshot_run.path, tmp_path / "patiënt (v2)")
    sources = (moved / "outputs/demo/source.txt").read_text().splitlines()
    assert load(moved, guard=False).simplify(sources) == (moved / "outputs/demo/output.txt").read_text().splitlines()
    assert "cache" not in (moved / "system.json").read_text()
    assert not {path.suffix for path in moved.rglob("*")} & {".pt", ".pkl", ".py"}


def test_load_refuses_what_it_cannot_use(pivot_run, tmp_path):
    with pytest.raises(UserError, match="holds no trained system"):
        load(tmp_path)
    with pytest.raises(UserError, match="list of sentences"):
        load(pivot_run.path, guard=False).simplify("One string.")
    copy = shutil.copytree(pivot_run.path, tmp_path / "copy")
    (copy / "models/NLMed-ENMed/ctranslate2/model.bin").write_bytes(b"")
    with pytest.raises(UserError, match="Cannot load the model"):
        load(copy)
    (copy / "system.json").write_text(json.dumps({"format_version": 3}))
    with pytest.raises(UserError, match="has format 3"):
        load(copy)
