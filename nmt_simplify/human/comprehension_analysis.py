"""Accuracy by version and hardness, with the F-tests."""

import logging
from pathlib import Path

import numpy as np
from pandas import DataFrame, Series, get_dummies
from scipy import stats

from data_prep.io.errors import UserError
from data_prep.io.sheets import Value, write_csv
from nmt_simplify.human.answers import stored_answers
from nmt_simplify.human.comprehension import ANSWER, VERSIONS, open_comprehension

log = logging.getLogger(__name__)

_NO_VARIANCE = 1e-9


def analyse_comprehension(folder: Path) -> dict[str, DataFrame]:
    """Analyse a comprehension study, and leave its answers in `answers.csv` for other statistics programs."""
    study, given = open_comprehension(folder), stored_answers(folder)
    rows: list[list[Value]] = []
    for code, (rater, number, version, order) in study.items.items():
        if given.get(code):
            task, chosen = study.tasks[number], order[given[code][ANSWER] - 1]
            text = getattr(task, version)
            rows.append([rater, number + 1, version, task.hardness, text, task.options[chosen], int(chosen == 0)])
    if not rows:
        raise UserError(f"{folder} has no answers yet. Run `nmt-simplify survey import {folder} ANSWERS.csv`.")
    header = ["participant", "item", "version", "hardness", "instruction", "answer", "correct"]
    write_csv(folder / "answers.csv", [header, *rows])
    if len(rows) < len(study.items):
        log.warning("%d of %d answers are in so far.", len(rows), len(study.items))
    answers = DataFrame(rows, columns=header)
    return {"accuracy": accuracy(answers), "f_tests": f_tests(answers)}


def accuracy(answers: DataFrame) -> DataFrame:
    rows = []
    for hardness, part in [*answers.groupby("hardness"), ("all", answers)]:
        original, simplified = (100 * part.loc[part["version"] == version, "correct"].mean() for version in VERSIONS)
        gain = 100 * (simplified / original - 1) if original else np.nan
        rows.append([hardness, len(part), original, simplified, gain])
    return DataFrame(rows, columns=["hardness", "answers", *VERSIONS, "gain"])


def f_tests(answers: DataFrame) -> DataFrame:
    """Test each factor beside the others that are named, by type II sums of squares."""
    cell = answers["version"] + answers["hardness"].astype(str)
    factors = dict(answers[["version", "hardness"]].items()) | {"cell": cell}

    def fit(*names: str) -> tuple[float, int]:
        return _residual(answers["correct"], [factors[name] for name in names])

    both, whole = fit("version", "hardness"), fit("cell")
    rows = [
        ["version", *_f_test(fit("hardness"), both, whole)],
        ["hardness", *_f_test(fit("version"), both, whole)],
        ["version × hardness", *_f_test(both, whole, whole)],
    ]
    for unit in "participant", "item":
        means = answers.groupby([unit, "version"])["correct"].mean().unstack().reindex(columns=VERSIONS).dropna()
        gains = means[VERSIONS[1]] - means[VERSIONS[0]]
        spread = float(((gains - gains.mean()) ** 2).sum()), max(len(gains) - 1, 0)
        rows.append([f"version, by {unit}", *_f_test((float((gains**2).sum()), len(gains)), spread, spread)])
    return DataFrame(rows, columns=["effect", "f", "df", "error_df", "p"])


def _residual(values: Series, factors: list[Series]) -> tuple[float, int]:
    """The sum of squares that the factors leave, and its degrees of freedom."""
    design = np.hstack([get_dummies(factor).to_numpy(float) for factor in factors])
    weights, _, rank, _ = np.linalg.lstsq(design, values.to_numpy(float))
    return float(((values - design @ weights) ** 2).sum()), len(values) - int(rank)


def _f_test(without: tuple[float, int], within: tuple[float, int], error: tuple[float, int]) -> list[float]:
    (squares, error_freedom), freedom = error, without[1] - within[1]
    if not freedom or not error_freedom or squares < _NO_VARIANCE:
        return [np.nan, freedom, error_freedom, np.nan]
    ratio = max(without[0] - within[0], 0) / freedom / (squares / error_freedom)
    return [ratio, freedom, error_freedom, stats.f.sf(ratio, freedom, error_freedom)]
