"""The ratings here are made up to test the code. No person gave them."""

import csv
import json

import openpyxl
import pytest

from nmt_simplify import UserError, load_ratings
from nmt_simplify.cli import main
from nmt_simplify.human.answers import import_answers
from nmt_simplify.human.survey import open_survey


@pytest.fixture
def export(awkward, tmp_path):
    sources = [f"Zin {number}: staak het gebruik." for number in range(len(awkward))]
    files = {"bron": sources, "ref": ["Stop ermee."] * len(sources), "alfa": awkward, "beta": [*sources[:-1], ""]}
    for name, lines in files.items():
        (tmp_path / name).write_text("\n".join(lines) + "\n")

    def run(name="survey", *options):
        texts = [
            f"--source={tmp_path}/bron",
            f"--refs={tmp_path}/ref",
            "--outputs",
            f"{tmp_path}/alfa",
            f"{tmp_path}/beta",
        ]
        assert (
            main(["survey", "export", str(tmp_path / name), *texts, "--lang=nl", "--raters", "an", "bo", *options]) == 0
        )
        return tmp_path / name

    return run


def rating(survey, code):
    _, system, place = survey.items[code]
    return [place + 1, 5, -2] if system == "alfa" else [5, 5 - place, 1]


def filled(folder, rater):
    with (folder / f"raters/{rater}.csv").open(encoding="utf-8-sig", newline="") as stream:
        header, *rows = csv.reader(stream)
    return [header, *([*row[:3], *rating(open_survey(folder), row[0])] for row in rows)]


def save(path, rows, delimiter=","):
    with path.open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream, delimiter=delimiter).writerows(rows)
    return path


def assert_imported(folder, awkward):
    alfa = load_ratings(folder).query("rater == 'an' and system == 'alfa'")
    assert alfa.output.tolist() == awkward
    assert alfa[["meaning", "grammar", "simplicity"]].to_numpy().tolist() == [[n, 5, -2] for n in range(1, 6)]


def test_a_survey_is_blinded_shuffled_and_seeded(export):
    folder, again, other = export(), export("again"), export("other", "--seed=2")
    survey = open_survey(folder)
    orders = [[survey.items[code][1:] for code in survey.codes(rater)] for rater in ("an", "bo")]
    assert orders[0] != orders[1] != sorted(orders[0]) == sorted(orders[1])
    for name in "raters/an.html", "raters/an.csv":
        assert (folder / name).read_bytes() == (again / name).read_bytes() != (other / name).read_bytes()
        assert not any(system in (folder / name).read_text() for system in ("alfa", "beta"))


def test_a_form_is_filled_in_resumed_saved_and_imported(export, page, awkward, tmp_path):
    folder = export()
    survey = open_survey(folder)
    page.goto((folder / "raters/an.html").as_uri())
    assert set(awkward) <= set(page.locator("dd").all_text_contents())
    for done, code in enumerate(survey.codes("an")):
        if done == 4:
            page.reload()
            assert page.inner_text("#progress") == "4 van 10 beoordeeld"
        for scale, value in enumerate(rating(survey, code), 1):
            page.check(f"[name={code}-{scale}][value='{value}']")
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(tmp_path / download.value.suggested_filename)
    assert "'=SUM(A1)" in (tmp_path / "an-answers.csv").read_text()
    assert main(["survey", "import", str(folder), f"{tmp_path}/an-answers.csv", "--resamples=100"]) == 0
    assert_imported(folder, awkward)
    page.goto((folder / "raters/bo.html").as_uri())
    assert page.inner_text("#progress") == "0 van 10 beoordeeld"


def test_english_instructions(export, page):
    page.goto((export("english", "--instructions=en") / "raters/an.html").as_uri())
    assert page.inner_text("#save") == "Save answers"


def test_answers_after_dutch_excel(export, awkward, tmp_path):
    folder = export()
    header, *rows = filled(folder, "an")
    typed = [[*row[:3], f"{row[3]},0", f" +{row[4]}", str(row[5]).replace("-", "−")] for row in reversed(rows)]
    import_answers(
        folder, [save(tmp_path / "a.csv", [[""] * 6, [h.upper() for h in header], [], *typed, [""] * 6], ";")]
    )
    assert_imported(folder, awkward)


def test_answers_in_the_spreadsheet(export, awkward, tmp_path):
    folder = export()
    book = openpyxl.load_workbook(folder / "raters/an.xlsx")
    for row in book.active.iter_rows(min_row=2):
        for cell, value in zip(row[3:], rating(open_survey(folder), row[0].value), strict=True):
            cell.value = value
    book.save(tmp_path / "an.xlsx")
    import_answers(folder, [tmp_path / "an.xlsx"])
    assert_imported(folder, awkward)


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        (3, "6", r"row 4, betekenis .*'6' is no whole number from 1 to 5"),
        (3, "3,5", "row 4, betekenis"),
        (4, "goed", "row 4, grammatica"),
        (5, "3", "row 4, eenvoud .* from -2 to 2"),
        (5, "", "row 4, eenvoud .* missing"),
        (0, "bbbbbbbbbb", "row 4: 'bbbbbbbbbb' is no code(.|\n)*row 4 as exported, is gone"),
    ],
)
def test_a_bad_rating_is_named_by_file_and_row_and_nothing_is_stored(export, column, value, message, tmp_path):
    folder = export()
    rows = filled(folder, "an")
    rows[3][column] = value
    with pytest.raises(UserError, match=f"bad.csv, {message}"):
        import_answers(folder, [save(tmp_path / "good.csv", filled(folder, "bo")), save(tmp_path / "bad.csv", rows)])
    assert not (folder / "ratings.json").exists()


def test_two_answers_to_one_item_must_agree(export, tmp_path):
    folder = export()
    rows = filled(folder, "an")
    first = save(tmp_path / "first.csv", rows)
    rows[1][5] = 0
    with pytest.raises(UserError, match="second.csv, row 2, .* contradicts .*first.csv, row 2"):
        import_answers(folder, [first, first, save(tmp_path / "second.csv", rows)])


def test_imports_add_up_and_give_the_tables(export, tmp_path, capsys):
    folder = export()
    command = ["survey", "import", str(folder), "--resamples=100"]
    assert main([*command, str(save(tmp_path / "an.csv", filled(folder, "an")[:4])), "--partial"]) == 0
    assert "an has given 9 of 30 ratings" in capsys.readouterr().err
    for rater in "bo", "an":
        assert main([*command, str(save(tmp_path / "next.csv", filled(folder, rater)))]) == 0
    capsys.readouterr()
    assert main([*command, f"--tables={tmp_path}/tables"]) == 0
    assert "alfa is not shown to be simpler" in capsys.readouterr().out

    def table(name, *columns):
        with next((tmp_path / "tables").glob(f"*{name}.csv")).open(encoding="utf-8-sig") as rows:
            return [[row[column] for column in columns] for row in csv.DictReader(rows)]

    assert table("mean-ratings", "System", "Meaning", "Grammar") == [["alfa", "3.0", "5.0"], ["beta", "5.0", "3.0"]]
    assert table("between-raters", "Meaning", "Grammar") == [["1.0", ""], ["", "1.0"], ["1.0", "1.0"]]
    assert table("means-without-exact-copies", "Sentences", "Grammar") == [["5", "5.0"], ["1", "1.0"]]
    assert float(dict(table("against-ratings", "Metric", "Simplicity: Pearson"))["Copies %"]) > 0.8
    assert "'=SUM(A1)" in (folder / "ratings.csv").read_text()


def test_a_sample_of_runs_with_the_baselines(pivot_run, zeroshot_run, tmp_path):
    runs = ["--runs", str(pivot_run.path), str(zeroshot_run.path)]
    assert main(["survey", "export", f"{tmp_path}/s", *runs, "--sentences=7", "--baselines"]) == 0
    survey = open_survey(tmp_path / "s")
    assert (list(survey.outputs), len(survey.items)) == (["pivot", "zeroshot", "copy", "truncate"], 3 * 7 * 4)
    outputs = (pivot_run.outputs("demo") / "output.txt").read_text().splitlines()
    assert survey.outputs["pivot"] == [outputs[number - 1] for number in survey.sentences]


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--raters", "../x"], "names files"), (["--raters", "A", "a"], "same name"), (["--sentences=0"], "Cannot draw")],
)
def test_a_bad_design_is_refused(pivot_run, options, message, tmp_path, capsys):
    assert main(["survey", "export", f"{tmp_path}/s", "--runs", str(pivot_run.path), *options]) == 2
    assert message in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


def test_a_survey_is_never_overwritten_and_a_newer_one_is_refused(export, pivot_run):
    folder = export()
    key = (folder / "key.json").read_text()
    assert main(["survey", "export", str(folder), "--runs", str(pivot_run.path)]) == 2
    assert (folder / "key.json").read_text() == key
    (folder / "key.json").write_text(json.dumps(json.loads(key) | {"format_version": 2}))
    with pytest.raises(UserError, match="has format 2"):
        load_ratings(folder)
