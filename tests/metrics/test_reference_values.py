"""The metrics against values from EASSE, sacreBLEU and the METEOR 1.5 program."""

import json
from pathlib import Path

import numpy as np
import pytest

from data_prep.tokens import count_sentences
from nmt_simplify.metrics.bleu import Bleu
from nmt_simplify.metrics.copy_rate import CopyRate
from nmt_simplify.metrics.meteor import Meteor
from nmt_simplify.metrics.pinc import Pinc
from nmt_simplify.metrics.quality import Quality
from nmt_simplify.metrics.sari import Sari
from nmt_simplify.metrics.sari_xu import SentenceSari
from nmt_simplify.metrics.segments import build_segments

HERE = Path(__file__).parent
TEST_SETS = json.loads((HERE / "expected.json").read_text(encoding="utf-8"))["test_sets"]
EDGE_CASES = json.loads((HERE / "edge_cases.json").read_text(encoding="utf-8"))["cases"]
TOLERANCE = 1e-4

each_edge_case = pytest.mark.parametrize("case", EDGE_CASES, ids=lambda case: case["id"])


def assert_scores_equal(sources, outputs, references, values):
    expected = {
        "sari": values["sari"]["score"],
        **{f"sari_{part}": values["sari"][part] for part in ("add", "keep", "delete")},
        "sari_xu": values["sari_xu_13a"],
        "bleu": values.get("bleu_lowercase_sacrebleu2", values["bleu_lowercase"]),
        "pinc": values["pinc_formula"],
        **values["quality_lowercase"],
    }
    metrics = [Sari(), SentenceSari(), Bleu(), Pinc(), CopyRate(), Quality()]
    # TurkCorpus has no stored METEOR. The stored values use the Dutch stemmer on English text too.
    if "meteor_dutch_13a_lower" in values:
        expected["meteor"] = values["meteor_dutch_13a_lower"]
        metrics.append(Meteor("nl"))
    segments = build_segments(sources, outputs, references)
    scores = {name: score for metric in metrics for name, score in metric.corpus_scores(segments).items()}
    scores["exact_copies"] = scores.pop("copy_rate") / 100
    assert scores == pytest.approx(expected, abs=TOLERANCE)
    assert sum(map(count_sentences, outputs)) == values["fkgl_counts"]["sentences"]


def edge_case_text(case):
    return case["sources"], case["outputs"], list(zip(*case["references"], strict=True))


def published_text(shared, test_set, system):
    def read(name):
        with (shared / "metrics" / name).open(encoding="utf-8") as lines:
            return [line.strip() for line in lines]

    files = TEST_SETS[test_set]
    return read(files["source"]), read(files["systems"][system]["output"]), [read(name) for name in files["references"]]


@each_edge_case
def test_edge_case(case):
    assert_scores_equal(*edge_case_text(case), case["values"])


@each_edge_case
def test_meteor_counts_equal_the_programs_statistics(case):
    segments = build_segments(*edge_case_text(case))
    for segment, stats in zip(segments, case["values"]["meteor_dutch_13a_lower_stats"], strict=True):
        # The program splits matches into content and function words, and reports one chunk for a complete segment.
        exact, stem = stats[4] + stats[6], stats[8] + stats[10]
        is_complete = stats[0] == stats[1] == exact + stem and stats[20] == 1
        assert Meteor("nl").count([segment])[0] == [stats[0], stats[1], exact, stem, 0 if is_complete else stats[20]]


@pytest.mark.parametrize(
    ("test_set", "system"), [(test_set, system) for test_set, files in TEST_SETS.items() for system in files["systems"]]
)
def test_published_system(shared, test_set, system):
    assert_scores_equal(*published_text(shared, test_set, system), TEST_SETS[test_set]["systems"][system]["values"])


def test_copying_asset_is_not_rewarded(shared):
    scores = Sari().corpus_scores(build_segments(*published_text(shared, "asset", "copy_source")))
    assert round(scores["sari"], 2) == 20.73


def assert_nlgeval_equal(meteor, corpora):
    """`corpora` holds segments with their expected score. They go in one call, as the program is slow to start."""
    counts = iter(meteor.count([segment for segments, _ in corpora for segment in segments]))
    totals = [np.sum([next(counts) for _ in segments], axis=0) for segments, _ in corpora]
    scores = [meteor.score_counts(total)[0] for total in totals]
    assert scores == pytest.approx([expected for _, expected in corpora], abs=TOLERANCE)


@pytest.mark.slow
def test_nlgeval_meteor_on_edge_cases_and_the_protocols_separators(nlgeval):
    corpora = [(build_segments(*edge_case_text(case)), case["values"]["meteor_nlgeval"]) for case in EDGE_CASES]
    for output, reference in ("neem ||| aspirine", "neem aspirine"), ("neem\naspirine", "neem |||\r\naspirine"):
        corpora.append((build_segments(["x"], [output], [[reference]]), 100))
    assert_nlgeval_equal(nlgeval, corpora)


@pytest.mark.slow
def test_nlgeval_meteor_on_published_systems(shared, nlgeval):
    systems = TEST_SETS["asset"]["systems"]
    corpora = [
        (build_segments(*published_text(shared, "asset", system)), systems[system]["values"]["meteor_nlgeval"])
        for system in systems
    ]
    assert_nlgeval_equal(nlgeval, corpora)
