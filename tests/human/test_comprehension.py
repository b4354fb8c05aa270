"""The answers here are made up to test the code. No person gave them."""

import csv
import random
from collections import Counter

import openpyxl
import pandas
import pytest
from scipy.stats import ttest_rel
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm

from data_prep.io.sheets import write_csv
from nmt_simplify import UserError
from nmt_simplify.cli import main
from nmt_simplify.human.comprehension import Task, draw_trials, open_comprehension
from nmt_simplify.human.comprehension_analysis import f_tests

HEADER = ["Instruction", "Question", "Correct", "Wrong"]
QUESTIONS = [
    ["=take PO", "How? <img src=x onerror=alert(1)>", "By mouth", "By needle | On the skin"],
    ["take BID", "How often?", "Twice a day", "Once a day"],
    ["use QHS PRN", "When?", "At bedtime", "At noon|At dawn|Never"],
    ["use QAM PRN", "When?", "Mornings", "Evenings"],
    ["take with water", "With what?", "Water", "Milk"],
]


@pytest.fixture
def study(tmp_path):
    write_csv(tmp_path / "questions.csv", [HEADER, *QUESTIONS])
    options = [f"--questions={tmp_path}/questions.csv", "--participants=2"]
    assert main(["survey", "comprehension", f"{tmp_path}/study", *options]) == 0
    return tmp_path / "study"


@pytest.mark.parametrize(("participants", "size"), [(160, 50), (6, 7), (2, 100)])
def test_the_design_is_counterbalanced(participants, size):
    tasks = [Task("", "", level, "", ["a", "b", "c"]) for level in [1] * 29 + [2] * 29 + [3] * 42]
    trials = draw_trials(tasks, participants, size, seed=1).values()
    by_rater = {rater: [one for one in trials if one.rater == rater] for rater in {one.rater for one in trials}}
    assert len(by_rater) == participants
    assert len({tuple(sorted(tasks[one.task].hardness for one in own)) for own in by_rater.values()}) == 1
    for own in by_rater.values():
        assert len({one.task for one in own}) == len(own) == size
        for levels in [1], [2], [3], [1, 2, 3]:
            versions = Counter(one.version for one in own if tasks[one.task].hardness in levels)
            assert abs(versions["original"] - versions["simplified"]) <= 1
    shown = Counter((one.task, one.version) for one in trials)
    assert all(shown[task, "original"] == shown[task, "simplified"] for task in range(100))
    assert max(counts := [shown[task, "original"] for task in range(29)]) - min(counts) <= 1
    assert {one.order[0] for one in trials} == {0, 1, 2}
    with pytest.raises(UserError, match="even number"):
        draw_trials(tasks, participants + 1, size, seed=1)


def test_a_form_and_a_sheet_are_filled_in_and_analysed(page, capsys, study, tmp_path):
    assert "row 6 is left out" in capsys.readouterr().err
    key = open_comprehension(study)
    assert [task.hardness for task in key.tasks] == [1, 1, 2, 2]

    def choice(code):
        return key.items[code].order.index(0 if key.items[code].version == "simplified" else 1) + 1

    page.goto((study / "raters/p1.html").as_uri())
    assert QUESTIONS[0][1] in page.inner_text("form")
    assert "simplified" not in page.content()
    for code in key.codes("p1"):
        page.check(f"[name={code}-1][value='{choice(code)}']")
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(tmp_path / "p1.csv")
    book = openpyxl.load_workbook(study / "raters/p2.xlsx")
    for code, *_, answer in book.active.iter_rows(min_row=2):
        answer.value = choice(code.value)
    book.save(tmp_path / "p2.xlsx")
    assert main(["survey", "import", str(study), f"{tmp_path}/p1.csv", f"{tmp_path}/p2.xlsx"]) == 0
    assert "| all | 8 | 0.00 | 100.00 | undefined |" in " ".join(capsys.readouterr().out.split())
    answers = pandas.read_csv(study / "answers.csv")
    assert set(answers.query("correct == 1").answer) == {row[2] for row in QUESTIONS[:4]}


def test_an_answer_that_is_no_option_stores_nothing(study, tmp_path, capsys):
    with (study / "raters/p1.csv").open(encoding="utf-8-sig", newline="") as stream:
        header, *rows = csv.reader(stream)
    write_csv(tmp_path / "p1.csv", [header, *([*row[:-1], 3] for row in rows)])
    assert main(["survey", "import", str(study), f"{tmp_path}/p1.csv"]) == 2
    assert capsys.readouterr().err.count("'3' is no whole number from 1 to 2") == 2
    assert main(["survey", "import", str(study)]) == 2


def test_a_question_whose_answers_repeat_is_refused(tmp_path, capsys):
    write_csv(tmp_path / "q.csv", [HEADER, ["take PO", "How?", "By mouth", "by mouth|By needle"]])
    assert main(["survey", "comprehension", f"{tmp_path}/s", f"--questions={tmp_path}/q.csv", "--participants=2"]) == 2
    assert "q.csv, row 2 needs" in capsys.readouterr().err


def test_the_bundled_questions(tmp_path):
    assert main(["survey", "comprehension", f"{tmp_path}/study", "--participants=2"]) == 0
    key = open_comprehension(tmp_path / "study")
    assert len(key.codes("p1")) == 50
    assert min(Counter(task.hardness for task in key.tasks)[level] for level in (1, 2, 3)) >= 20


def test_the_f_tests_agree_with_statsmodels_and_scipy():
    generator = random.Random(1)
    tasks = [Task("", "", level, "", ["a", "b"]) for level in [1] * 5 + [2] * 4 + [3] * 9]
    rows = [
        [rater, task, version, tasks[task].hardness, int(generator.random() < 0.4 + 0.2 * (version == "simplified"))]
        for rater, task, version, _ in draw_trials(tasks, 20, 12, seed=1).values()
        if generator.random() < 0.9
    ]
    answers = pandas.DataFrame(rows, columns=["participant", "item", "version", "hardness", "correct"])
    ours, theirs = f_tests(answers), anova_lm(ols("correct ~ C(version) * C(hardness)", answers).fit(), typ=2)
    assert ours[["f", "df", "p"]][:3].to_numpy() == pytest.approx(theirs[["F", "df", "PR(>F)"]][:3].to_numpy())
    means = answers.pivot_table("correct", "participant", "version")
    paired = ttest_rel(means["original"], means["simplified"])
    assert (ours.f[3], ours.p[3]) == pytest.approx((paired.statistic**2, paired.pvalue))
    assert f_tests(answers.assign(correct=1)).f.isna().all()
