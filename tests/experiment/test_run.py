import json

import pytest

from data_prep.io.errors import UserError
from data_prep.io.files import read_json, read_lines, write_json
from data_prep.pairs import read_pairs
from data_prep.splits import keys_of
from nmt_simplify import score
from nmt_simplify.cli import main
from nmt_simplify.experiment.run import run


@pytest.fixture
def rerun(quick, settings, pivot_run, tmp_path):
    return lambda *overrides: run(settings(*quick, f"run_dir={tmp_path}/run", *overrides))


def stages(folder):
    return read_json(folder.counts)["stages"]


def rebuilt(folder):
    return {entry["stage"] for entry in stages(folder) if entry.get("cached") is False}


def test_the_run_folder(pivot_run):
    outputs = {path.name: list(read_lines(path)) for path in pivot_run.outputs("demo").iterdir()}
    assert {"hop-1-ENMed.txt", "hop-2-ENSimp.txt", "hop-3-NLSimp.txt"} <= outputs.keys()
    assert {len(lines) for lines in outputs.values()} == {200}
    expected = score(outputs["source.txt"], outputs["output.txt"], [outputs["reference-1.txt"]], resamples=100)
    assert expected.items() <= read_json(pivot_run.scores).items()
    description = read_json(pivot_run.description)
    assert (description["format_version"], description["config"]["seed"]) == (2, 1)
    assert "torch" in description["versions"]
    first = json.loads(next(read_lines(pivot_run.path / "data/everyday.similarities.jsonl")))
    assert list(first) == ["line", "similarity", "source", "target", "nearest_seed"]
    assert set(first["source"].split()) & set(first["nearest_seed"].split())


def test_counts_add_up(pivot_run):
    funnels = [entry for entry in stages(pivot_run) if "dropped" in entry]
    assert {entry["stage"] for entry in funnels} == {
        "sources",
        "clean",
        "select",
        "subtitles",
        "split",
        "encode",
        "train",
    }
    assert all(entry["in"] == entry["out"] + sum(entry["dropped"].values()) for entry in funnels)


def test_no_held_out_sentence_is_in_any_training_file(zeroshot_run):
    def keys(split):
        return keys_of(pair for path in zeroshot_run.path.glob(f"data/*.{split}.tsv") for pair in read_pairs(path))

    assert keys("dev") and keys("test")
    assert not keys("train") & (keys("dev") | keys("test"))
    assert len(read_json(zeroshot_run.scores)["splits"]) == 6


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ([], set()),
        (["decode.beam_size=2"], {"decode", "score"}),
        (["score.seed=2"], {"score"}),
        (["seed=2"], {"train", "decode", "score"}),
        (["select=threshold", "until=select"], {"select", "subtitles"}),
        (["select=global", "select.pairs=99", "until=select"], {"select", "subtitles"}),
        (["select=random", "select.pairs=99", "until=select"], {"select", "subtitles"}),
        (["select.top_k=2", "until=select"], {"select", "subtitles"}),
        (["engine.pass_tokens=64", "until=train"], set()),
        (["select=none", "until=select"], {"subtitles"}),
        (["system=zeroshot", "subword=sentencepiece", "until=subword"], {"subword"}),
    ],
)
def test_only_what_changed_is_run_again(rerun, overrides, expected):
    assert rebuilt(rerun(*overrides)) == expected


def test_until_stops_and_a_later_run_goes_on(rerun):
    folder = rerun("until=clean")
    assert "select" not in {entry["stage"] for entry in stages(folder)}
    assert not folder.scores.exists()
    assert rerun().scores.exists()
    assert stages(rerun("until=clean"))[-1]["stage"] == "score"


def test_cased_sentencepiece_models_with_a_source_tag(rerun):
    folder = rerun("system=zeroshot", "system.tag_position=source", "subword=sentencepiece", "clean.lowercase=false")
    assert any(pair.source[0].isupper() for pair in read_pairs(folder.path / "data/medical.train.tsv"))
    assert all(read_lines(folder.outputs("demo") / "output.txt"))


def test_a_users_test_set_is_scored_and_removed_from_training(rerun, pivot_run, tmp_path):
    leaked = next(read_pairs(pivot_run.path / "data/medical.train.tsv")).source
    path = tmp_path / "patiënt (v2).csv"
    path.write_text(f'\ufeffBron;Doel\r\n"{leaked.upper()} ";Zo kan het ook.\r\n;\r\n', newline="")
    folder = rerun(
        "~data.test_sets.demo", f"+data.test_sets.own={{files:['{path}'],columns:[bron,doel],delimiter:';'}}"
    )
    assert read_json(folder.scores)["sentences"] == 1
    assert leaked not in {pair.source for pair in read_pairs(folder.path / "data/medical.train.tsv")}
    assert next(entry for entry in stages(folder) if entry["stage"] == "split")["dropped"]["in a test set"] == 1


def test_another_language_and_route_need_only_yaml(rerun, tmp_path):
    (tmp_path / "conf/data").mkdir(parents=True)
    (tmp_path / "conf/data/two_hops.yaml").write_text(
        """
varieties: {Hard: de, Plain: de, Foreign: en}
route: [Hard, Foreign, Plain]
corpora:
  a: {source: Hard, target: Foreign, parts: {a: {files: ["synthetic:medical.tsv"], columns: ["1", "2"]}}}
  b: {source: Plain, target: Foreign, parts: {b: {files: ["synthetic:wiki.tsv"], columns: ["1", "2"]}}}
synthetic_pairs: 300
"""
    )
    folder = rerun(f"hydra.searchpath=[file://{tmp_path}/conf]", "data=two_hops")
    assert list(read_json(folder.scores)["splits"]) == ["a.Hard-Foreign", "b.Foreign-Plain"]
    held_out = [pair.target for pair in read_pairs(folder.path / "data/b.test.tsv")]
    assert list(read_lines(folder.outputs("b.Foreign-Plain") / "source.txt")) == held_out


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("data.corpora.everyday.parts.synthetic.files=[absent.tsv]", "parts.synthetic: There is no file absent.tsv"),
        ("data.test_sets.demo.columns=[a,b]", "test_sets.demo: .* has no header"),
        ("data.test_sets.demo.columns=[1]", "one or more references"),
        ("data.seeds.encoding=nonsense", "unknown encoding"),
        ("data.corpora.wiki.parts.synthetic.columns=[1]", "must have 2"),
    ],
)
def test_sources_are_checked_before_any_long_stage(rerun, tmp_path, override, message):
    with pytest.raises(UserError, match=message):
        rerun(f"cache_dir={tmp_path}/cache", override)
    assert not (tmp_path / "cache/clean").exists()


def test_a_missing_line_far_down_is_found_before_any_long_stage(rerun, tmp_path):
    (tmp_path / "a").write_text("a line\n" * 5000)
    (tmp_path / "b").write_text("a line\n" * 4999)
    with pytest.raises(UserError, match="a has 5000, .*b has 4999"):
        rerun(f"cache_dir={tmp_path}/cache", f"data.corpora.wiki.parts.synthetic.files=[{tmp_path}/a,{tmp_path}/b]")
    assert not (tmp_path / "cache/clean").exists()


def test_the_embedding_model_is_checked_before_any_long_stage(rerun, tmp_path):
    with pytest.raises(UserError, match="Cannot load the embedding model.*select.model="):
        rerun(f"cache_dir={tmp_path}/cache", "select.encoder=sbert", f"select.model={tmp_path}/no/such/model")
    assert not (tmp_path / "cache").exists()


def test_a_second_run_on_a_folder_is_refused(rerun, pivot_run):
    with pivot_run.writing(), pytest.raises(UserError, match="Another run is using"):
        rerun(f"run_dir={pivot_run.path}")


def test_a_finished_run_is_not_overwritten(rerun, pivot_run):
    before = pivot_run.scores.read_bytes()
    with pytest.raises(UserError, match="have changed since: decode"):
        rerun(f"run_dir={pivot_run.path}", "decode.beam_size=1")
    assert pivot_run.scores.read_bytes() == before


def test_a_default_folder_with_other_settings_is_kept_and_the_run_is_numbered(quick, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["run", *quick, "until=train"]) == 0
    (earlier,) = tmp_path.glob("runs/demo-*")
    description = read_json(earlier / "run.json")
    description["config"]["train"]["steps"] += 1  # as if the profile had changed since
    write_json(earlier / "run.json", description)
    for _ in range(2):
        assert main(["run", *quick, "until=train"]) == 0
    assert sorted(path.name for path in tmp_path.glob("runs/demo-*")) == [earlier.name, f"{earlier.name}-2"]
    assert read_json(earlier / "run.json") == description


def test_a_folder_with_other_files_is_left_alone(rerun, tmp_path):
    (tmp_path / "run/data").mkdir(parents=True)
    with pytest.raises(UserError, match="not a run's folder"):
        rerun()
    assert [path.name for path in (tmp_path / "run").iterdir()] == ["data"]
