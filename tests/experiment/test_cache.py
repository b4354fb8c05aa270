from pathlib import Path
from shutil import rmtree

import pytest

from nmt_simplify.cli import main
from nmt_simplify.experiment.cache import Cache
from nmt_simplify.runs.folder import RunFolder


def test_the_key_is_settings_and_content_not_place(tmp_path):
    cache = Cache(tmp_path / "cache")
    for name, text in ("a", "same"), ("b", "same"), ("c", "other"):
        (tmp_path / name).write_text(text)
    for settings, name in (1, "a"), (1, "b"), (1, "c"), (2, "a"):
        cache.stage("clean", "x", settings, [tmp_path / name], lambda folder: {})
    assert [entry["cached"] for entry in cache.used] == [False, True, False, False]


@pytest.mark.parametrize(("stage", "left"), [("clean", []), ("train", ["half"])])
def test_only_a_resumable_stage_sees_a_killed_runs_files(tmp_path, stage, left):
    def killed(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Cache(tmp_path).stage(stage, "x", 1, [], killed)
    result = Cache(tmp_path).stage(stage, "x", 1, [], lambda folder: {"left": [p.name for p in folder.iterdir()]})
    assert result.counts["left"] == left


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_text("cut"), lambda path: rmtree(path.parent)])
def test_an_entry_that_lost_a_file_is_made_again(tmp_path, harm):
    def stage():
        return Cache(tmp_path).stage("clean", "x", 1, [], lambda folder: {"out": (folder / "a").write_text("whole")})

    harm(stage().folder / "a")
    assert (stage().folder / "a").read_text() == "whole"


def test_a_harmed_model_is_made_again_from_its_checkpoints(tmp_path):
    def train(folder):
        resumed = (folder / "checkpoints").exists()
        (folder / "checkpoints").mkdir(exist_ok=True)
        (folder / "model").write_text("weights")
        return {"resumed": resumed}

    (Cache(tmp_path).stage("train", "x", 1, [], train).folder / "model").unlink()
    assert Cache(tmp_path).stage("train", "x", 1, [], train).counts["resumed"]


def test_the_command_shows_and_prunes(tmp_path, capsys):
    runs = {name: RunFolder(tmp_path / name) for name in ("deleted", "kept", "running")}
    entries = {}
    for name, run in runs.items():
        run.path.mkdir()
        cache = Cache(tmp_path / "cache", run.path)
        entries[name] = cache.stage(
            "clean", "x", name, [], lambda folder: {"n": (folder / "a").write_text("x" * 10**6)}
        )
        entries["shared"] = cache.stage("split", "x", 1, [], lambda folder: {})
    runs["deleted"].path.rmdir()
    (own := tmp_path / "cache/clean/my notes").mkdir()

    def left_after(*options):
        assert main(["cache", f"--cache-dir={tmp_path}/cache", *options]) == 0
        return {name for name, entry in entries.items() if entry.folder.exists()}

    assert left_after() == {*runs, "shared"}
    assert "|clean|3|3.00|0|1|1.00|" in capsys.readouterr().out.replace(" ", "")
    assert left_after("--prune", "--older-than=1") == {"kept", "running", "shared"}
    with runs["running"].writing():
        assert left_after("--prune", "--older-than=0") == {"running", "shared"}
    assert left_after("--prune", "--older-than=0") == set()
    assert own.exists()
    assert main(["cache", f"--cache-dir={tmp_path}/absent"]) == 2
