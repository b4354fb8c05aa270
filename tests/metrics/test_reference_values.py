"""The metrics against values from EASSE, sacreBLEU and the METEOR 1.5 program."""

import json
from pathlib import Path

import pytest

from nmt_simplify.metrics.meteor import Meteor
from nmt_simplify.metrics.sari import Sari
from nmt_simplify.metrics.scoring import corpus_scores
from nmt_simplify.metrics.segments import build_segments

HERE = Path(__file__).parent
TEST_SETS = json.loads((HERE / "expected.json").read_text(encoding="utf-8"))["test_sets"]
EDGE_CASES = json.loads((HERE / "edge_cases.json").read_text(encoding="utf-8"))["cases"]
TOLERANCE = 1e-4

each_edge_case = pytest.mark.parametrize("case", EDGE_CASES, ids=lambda case: case["id"])


def assert_scores_equal(sources, outputs, references, values):
    expected = {
        "sari": values["sari"]["score"],
        "bleu": values.get("bleu_lowercase_sacrebleu2", values["bleu_lowercase"]),
        "pinc": values["pinc_formula"],
    }
    # TurkCorpus has no stored METEOR. The stored values use the Dutch stemmer on English text too.
    if "meteor_dutch_13a_lower" in values:
        expected["meteor"] = values["meteor_dutch_13a_lower"]
    scores = corpus_scores(sources, outputs, references, "nl", [*expected, "copy_rate"])
    # The stored copy rate is a ratio of four decimals.
    assert scores.pop("copy_rate") / 100 == pytest.approx(values["quality_lowercase"]["exact_copies"], abs=TOLERANCE)
    assert scores == pytest.approx(expected, abs=TOLERANCE)


def assert_sari_parts_equal(sources, outputs, references, values):
    sari = Sari()
    parts = sari.parts(sari.total_counts(build_segments(sources, outputs, references)))
    assert parts._asdict() == pytest.approx({part: values["sari"][part] for part in parts._fields}, abs=TOLERANCE)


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
    assert_sari_parts_equal(*edge_case_text(case), case["values"])


@each_edge_case
def test_meteor_counts_equal_the_programs_statistics(case):
    segments = build_segments(*edge_case_text(case))
    for segment, stats in zip(segments, case["values"]["meteor_dutch_13a_lower_stats"], strict=True):
        # The program splits matches into content and function words, and reports one chunk for a complete segment.
        exact, stem = stats[4] + stats[6], stats[8] + stats[10]
        is_complete = stats[0] == stats[1] == exact + stem and stats[20] == 1
        assert Meteor("nl").count(segment) == [stats[0], stats[1], exact, stem, 0 if is_complete else stats[20]]


@pytest.mark.parametrize(
    ("test_set", "system"), [(test_set, system) for test_set, files in TEST_SETS.items() for system in files["systems"]]
)
def test_published_system(shared, test_set, system):
    assert_scores_equal(*published_text(shared, test_set, system), TEST_SETS[test_set]["systems"][system]["values"])


def test_sari_parts_of_a_published_system(shared):
    values = TEST_SETS["asset"]["systems"]["ACCESS"]["values"]
    assert_sari_parts_equal(*published_text(shared, "asset", "ACCESS"), values)


def test_copying_asset_is_not_rewarded(shared):
    scores = corpus_scores(*published_text(shared, "asset", "copy_source"), "en", ["sari"])
    assert round(scores["sari"], 2) == 20.73
