import pytest

from data_prep.io.files import read_json, read_lines
from data_prep.io.sheets import read_sheet, write_csv
from data_prep.pairs import read_pairs
from nmt_simplify.cli import main
from nmt_simplify.experiment.run import run

COLUMNS = ["pair", "source", "reference"]


@pytest.fixture
def sample(pivot_run, tmp_path):
    def draw(name="set", *options):
        corpus = [str(pivot_run.path / "data/wiki.train.tsv"), "--columns", "1", "2"]
        assert main(["testset", "sample", str(tmp_path / name), *corpus, "--pairs=5", *options]) == 0
        return tmp_path / name

    return draw


def lines(path):
    return list(read_lines(path))


def test_the_sample_is_seeded(sample):
    first, again, other = (
        lines(folder / "originals.txt") for folder in (sample(), sample("b"), sample("c", "--seed=2"))
    )
    assert first == again != other
    assert len(first) == 10


def test_unusable_pairs_are_skipped_and_tokenised_text_is_made_ordinary(tmp_path, capsys):
    (tmp_path / "complex").write_text("Same here .\nHard -LRB- very -RRB- .\nhard (very).\n\n")
    (tmp_path / "simple").write_text("same here.\nEasy .\nOther.\nAlone.\n")
    command = ["testset", "sample", f"{tmp_path}/set", f"{tmp_path}/complex", f"{tmp_path}/simple"]
    assert main([*command, "--pairs=2"]) == 2
    assert main([*command, "--pairs=1"]) == 0
    assert "1 with equal sides, 1 repeated, 1 empty" in capsys.readouterr().err
    assert lines(tmp_path / "set/originals.txt") == ["Hard (very).", "Easy."]


@pytest.mark.parametrize("sheet", ["sheet.csv", "sheet.xlsx"])
def test_the_users_translations_come_back_unchanged(sample, sheet, awkward, tmp_path):
    folder = sample()
    (tmp_path / "nl.txt").write_text("".join(f"{text}\nEenvoudig.\n" for text in awkward))
    assert main(["testset", "export", str(folder), f"--translations={tmp_path}/nl.txt"]) == 0
    assert main(["testset", "export", str(folder)]) == 2  # the sheet may hold corrections
    assert main(["testset", "import", str(folder), str(folder / sheet)]) == 0
    assert (lines(folder / "source.txt"), lines(folder / "reference.txt")) == (awkward, ["Eenvoudig."] * 5)
    assert read_json(folder / "test_set.json")["label"] == "translated by nl.txt, 0 of 5 rows corrected"


def test_too_few_translations_and_unfinished_rows_are_refused(sample, tmp_path, capsys):
    folder = sample()
    (tmp_path / "nl.txt").write_text("Eén.\n")
    assert main(["testset", "export", str(folder), f"--translations={tmp_path}/nl.txt"]) == 2
    assert "originals.txt has 10" in capsys.readouterr().err
    write_csv(tmp_path / "a.csv", [COLUMNS, [1, "a", "b"], [2, "a", ""], [6, "a", "b"]])
    assert main(["testset", "import", str(folder), f"{tmp_path}/a.csv"]) == 2
    message = capsys.readouterr().err
    assert "a.csv, row 3: the source or reference is empty" in message
    assert "a.csv, row 4: `pair` is '6'" in message
    assert not (folder / "source.txt").exists()


@pytest.mark.parametrize("system", ["pivot_run", "zeroshot_run"])
def test_a_run_translates_both_sides(sample, system, request, capsys):
    folder = sample()
    assert main(["testset", "export", str(folder), f"--model={request.getfixturevalue(system).path}"]) == 0
    assert "favours that run" in capsys.readouterr().err
    drafts = [text for _, (_, *texts) in read_sheet(folder / "sheet.xlsx", COLUMNS) for text in texts]
    assert len(drafts) == 10
    assert all(drafts)
    assert not set(drafts) & set(lines(folder / "originals.txt"))


def test_a_built_set_is_scored_and_its_originals_leave_training(sample, quick, settings, tmp_path, capsys):
    folder = sample()
    overrides = [*quick, "~data.test_sets.demo", f"data.built_test_sets.mine={folder}", f"run_dir={tmp_path}/run"]
    assert main(["run", *overrides]) == 2
    assert "is unfinished" in capsys.readouterr().err
    split_in_two = [[1, "Eerste\nhelft.", "Een."], [1, "Tweede helft.", "Twee."]]
    write_csv(tmp_path / "a.csv", [COLUMNS, *split_in_two, ["4,0", "Staak het.", "Stop."]])
    assert main(["testset", "import", str(folder), f"{tmp_path}/a.csv"]) == 0
    finished = run(settings(*overrides))
    assert lines(finished.outputs("mine") / "source.txt") == ["Eerste helft.", "Tweede helft.", "Staak het."]
    assert read_json(finished.scores)["test_sets"]["mine"]["label"] == "translated"
    used = {side for path in finished.path.glob("data/*.tsv") for pair in read_pairs(path) for side in pair}
    assert used.isdisjoint(lines(folder / "originals.txt"))
