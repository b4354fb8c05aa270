from itertools import product

import numpy as np
import pytest
from sacrebleu.metrics import BLEU

from data_prep.corpora import Source
from data_prep.io.errors import UserError
from nmt_simplify import score
from nmt_simplify.experiment.stages.sources import read_test_set
from nmt_simplify.metrics import resampling
from nmt_simplify.metrics.baselines import truncate
from nmt_simplify.metrics.meteor_nlgeval import NlgEvalMeteor
from nmt_simplify.metrics.resampling import Resampler
from nmt_simplify.metrics.segments import build_segments

SOURCES, (REFERENCES, REWRITTEN) = read_test_set(
    Source(["nmt_simplify/resources/medical_nl/dev.tsv"], columns=["source", "reference_1", "reference_2"])
)


def mean(totals):
    return [totals[0] / totals[1]]


def counted(values):
    return np.column_stack([values, np.ones(len(values))])


def test_the_interval_of_a_mean_is_the_textbook_one():
    values = np.random.default_rng(0).normal(size=400)
    margin = 1.96 * values.std() / 20
    (interval,) = Resampler(4000).intervals(counted(values), mean)
    assert interval == pytest.approx((values.mean() - margin, values.mean() + margin), abs=0.08 * margin)


def test_bleus_interval_is_that_of_rescoring_each_resample():
    sources, outputs, references = SOURCES[:12], REWRITTEN[:12], REFERENCES[:12]
    bleu = BLEU(lowercase=True)
    rescored = [
        bleu.corpus_score(np.repeat(outputs, draw).tolist(), [np.repeat(references, draw).tolist()]).score
        for draw in next(Resampler(100).draws(12))
    ]
    interval = score(sources, outputs, [references], resamples=100)["intervals"]["output"]["bleu"]
    assert interval == pytest.approx(np.percentile(rescored, [2.5, 97.5]))


def test_the_p_value_is_that_of_trying_every_swap():
    one, other = np.random.default_rng(3).normal(size=(2, 9)) + [[1.5], [0]]
    gaps = [abs(np.dot(signs, one - other)) for signs in product([1, -1], repeat=9)]
    exact = np.mean(np.array(gaps) >= gaps[0] - 1e-9)
    assert 0.01 < exact < 0.9
    assert Resampler(20_000).p_values(counted(one), counted(other), mean) == pytest.approx([exact], abs=0.01)


def test_equal_systems_do_not_differ():
    assert set(score(SOURCES[:20], SOURCES[:20], [REFERENCES[:20]])["p_values"]["copy"].values()) == {1}


def test_a_large_set_is_resampled_in_blocks(monkeypatch):
    monkeypatch.setattr(resampling, "_BLOCK_CELLS", 70)
    blocks = list(Resampler(100).draws(10))
    assert max(map(len, blocks)) == 7
    assert np.vstack(blocks).sum(axis=1).tolist() == [10] * 100


def test_the_seed_fixes_the_intervals():
    texts = SOURCES[:10], REWRITTEN[:10], [REFERENCES[:10]]
    first, again, other = (score(*texts, resamples=100, seed=seed)["intervals"] for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("outputs", "warning"),
    [
        (SOURCES, "output is no better than copying the source"),
        (truncate(SOURCES), "output is no better than cutting the source to 80% of its words"),
        ([REFERENCES[0], *truncate(SOURCES)[1:]], "not shown to be better than cutting the source"),
        (SOURCES[1:] + SOURCES[:1], "better than printing an unrelated sentence"),
        (["Take it with some water and call us."] * 100, "fails a faithfulness check in 100%"),
    ],
)
def test_a_trivial_system_draws_a_warning(outputs, warning):
    assert warning in " ".join(score(SOURCES, outputs, [REFERENCES], resamples=200)["warnings"])


def test_a_real_simplification_draws_no_warning():
    assert score(SOURCES, REWRITTEN, [REFERENCES], resamples=200)["warnings"] == []


@pytest.mark.parametrize(
    ("java", "message"),
    [
        (None, "needs Java"),
        ("echo out of memory >&2; exit 1", "0 of 1 sentences .*out of memory"),
        ("exit 0", "0 of 1"),
    ],
)
def test_a_missing_or_dying_java_is_a_clear_error(nlgeval, java, message, tmp_path, monkeypatch):
    if java:
        (tmp_path / "java").write_text(f"#!/bin/sh\n{java}\n")
        (tmp_path / "java").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UserError, match=message):
        NlgEvalMeteor().count(build_segments(["a"], ["a" * 90_000], [["a"]]))
