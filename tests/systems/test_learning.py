"""Each neural system, trained long enough on the synthetic corpus, must really simplify."""

import pytest

from data_prep.io.files import read_json
from nmt_simplify import load, score
from nmt_simplify.experiment.run import run
from nmt_simplify.runs.outputs import read_outputs

pytestmark = pytest.mark.slow

SMALLER = ["data.synthetic_pairs=4000", "select.pairs=3500", "split.test=20", "split.dev=30", "score.resamples=100"]


@pytest.mark.parametrize(("system", "steps"), [("pivot", 300), ("zeroshot", 1000)])
def test_the_system_learns_to_simplify_and_the_guard_lets_it(system, steps, settings, tmp_path):
    places = f"run_dir={tmp_path}/run", f"cache_dir={tmp_path}/cache"
    folder = run(settings(f"system={system}", f"train.steps={steps}", *SMALLER, *places))
    scores = read_json(folder.scores)
    # Copying has SARI 13 and BLEU 21, and an unrelated sentence has SARI 32.
    assert scores["scores"]["sari"] > 55 and scores["scores"]["bleu"] > 30

    texts = read_outputs(folder.outputs("demo"))
    traces = load(folder.path).trace(texts.sources)
    guarded = score(texts.sources, [trace.output for trace in traces], texts.references, resamples=100)["scores"]
    assert sum(trace.refused for trace in traces) < len(traces) / 2
    assert guarded["sari"] > 40 and guarded["faithful"] == 100
