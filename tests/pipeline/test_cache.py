import pytest

from nmt_simplify.pipeline.cache import Cache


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
