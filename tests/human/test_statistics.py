"""Against SciPy and scikit-learn, on random numbers in the place of ratings."""

from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from nmt_simplify import UserError, correlate, score
from nmt_simplify.human.statistics import agreement, mean_ratings, t_tests


@pytest.fixture
def ratings():
    frame = pd.DataFrame(product("ab", range(30), "xyz"), columns=["system", "sentence", "rater"])
    noise = np.random.default_rng(0).integers(2, size=len(frame))
    # No 3 occurs: the weights must follow the scale, not the ranks of the scores that were used.
    meaning = np.array([1, 2, 4, 5])[frame.sentence % 3 + noise]
    return frame.assign(meaning=meaning, grammar=4, simplicity=(meaning - 3) * (frame.system == "a"))


def cell(frame, system, scale):
    return frame.set_index(["system", "scale"]).loc[system, scale]


def test_kappa_is_scikit_learns_mean_over_pairs(ratings):
    ratings = ratings.drop(index=[0, 4])
    table = ratings.query("system == 'a'").pivot(index="sentence", columns="rater", values="meaning")
    pairs = [table[list(pair)].dropna().to_numpy().T for pair in combinations("xyz", 2)]
    expected = np.mean([cohen_kappa_score(*pair, labels=range(1, 6), weights="quadratic") for pair in pairs])
    kappa = cell(agreement(ratings), "a", "meaning")
    assert kappa.low < kappa.value == pytest.approx(expected)
    assert kappa.value < kappa.high


def test_kappa_is_undefined_for_equal_scores_throughout_and_for_one_rater(ratings):
    assert np.isnan(cell(agreement(ratings), "a", "grammar").value)
    assert agreement(ratings.query("rater == 'x'")).value.isna().all()


def test_means_and_t_tests(ratings):
    one, other = ratings.groupby(["system", "sentence"]).meaning.mean().to_numpy().reshape(2, -1)
    assert cell(mean_ratings(ratings), "a", "meaning").value == pytest.approx(one.mean())
    tests = t_tests(ratings).set_index("scale")[["t", "p", "paired_t", "paired_p"]]
    assert tests.loc["meaning"].tolist() == pytest.approx([*stats.ttest_ind(one, other), *stats.ttest_rel(one, other)])
    assert tests.loc["grammar"].isna().all()


def test_correlations_are_scipys():
    source = "de arts diende de patiënt de medicatie gisteren toe"
    outputs = [" ".join(source.split()[:length]) for length in (2, 3, 4, 4, 6, 7, 8, 9)]
    sources, references = [f"{source}{'!' * n}" for n in range(8)], [["de arts gaf de patiënt de medicatie"] * 8]
    rated = [1, 3, 2, 2, np.nan, 5, 4, 4]
    frame = correlate(sources, outputs, references, {"meaning": rated}, resamples=100).set_index("metric")
    chrf = [
        score([s], [o], [references[0][:1]], resamples=100)["scores"]["chrf"]
        for s, o in zip(sources, outputs, strict=True)
    ]
    pairs = np.delete([chrf, rated], 4, axis=1)
    row = frame.loc["chrf"]
    assert [row.outputs, row.pearson, row.spearman] == pytest.approx(
        [7, stats.pearsonr(*pairs)[0], stats.spearmanr(*pairs)[0]]
    )
    assert row.spearman_low < row.spearman < row.spearman_high
    assert np.isnan(frame.loc["no_loops"].spearman)


@pytest.mark.parametrize("rated", [[1], ["goed", "slecht"], [None, None]])
def test_ratings_must_be_one_number_for_each_output(rated):
    with pytest.raises(UserError, match="ratings..meaning.. must"):
        correlate(["a", "b"], ["a", "b"], [["a", "b"]], {"meaning": rated})
