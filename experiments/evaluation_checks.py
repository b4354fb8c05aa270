"""Measures the evaluation itself: the cost of resampling, and how often the faithfulness checks flag good text."""

import time
from collections import Counter

from data_prep.corpora import Source
from data_prep.downloads import data_folder
from data_prep.io.files import read_lines
from nmt_simplify.checks.content import LEAST_SIMILARITY
from nmt_simplify.checks.findings import TextPair
from nmt_simplify.checks.rules.check import check_rules
from nmt_simplify.experiment.stages.sources import read_test_set
from nmt_simplify.metrics.baselines import unrelated
from nmt_simplify.metrics.comparison import Comparison
from nmt_simplify.metrics.meaning import Meaning
from nmt_simplify.metrics.scoring import summary
from nmt_simplify.metrics.settings import MEANING_MODEL, ScoreSettings
from nmt_simplify.resources import BUNDLED


def time_resampling() -> None:
    """On ASSET test, which correlations.py fetches. One reference set plays the system."""
    sources, *references = (list(read_lines(path)) for path in sorted(data_folder().glob("asset/asset.test.*")))
    start = time.perf_counter()
    comparison = Comparison(sources, {"output": references[0]}, references, "en", ScoreSettings())
    scored = time.perf_counter()
    summary(comparison)
    print(
        f"ASSET test: scores {scored - start:.2f} s; intervals, tests and warnings {time.perf_counter() - scored:.2f} s"
    )


def flagged_references() -> None:
    table = str(BUNDLED / "medical_nl/test.tsv")
    sources, references = read_test_set(Source([table], columns=["source", "reference_1", "reference_2"]))
    sources, outputs = sources * 2, references[0] + references[1]
    findings = check_rules(
        [TextPair(source, "nl", output, "nl") for source, output in zip(sources, outputs, strict=True)]
    )
    print(f"any rule: flags {sum(map(bool, findings))} of {len(outputs)} references")
    for kind, flagged in Counter(finding.kind for found in findings for finding in found).items():
        print(f"{kind}: flags {flagged}")
    meaning = Meaning(MEANING_MODEL)
    for name, texts in ("references", outputs), ("unrelated sentences", unrelated(references[0]) * 2):
        low = sum(similarity < LEAST_SIMILARITY for similarity in meaning.similarities(sources, texts))
        print(f"meaning under {LEAST_SIMILARITY}: {low} of {len(texts)} {name}")


if __name__ == "__main__":
    time_resampling()
    flagged_references()
