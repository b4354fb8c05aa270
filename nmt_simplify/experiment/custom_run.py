"""The stages of a system that trains nothing."""

from collections.abc import Iterator

from nmt_simplify.experiment.cache import Cache
from nmt_simplify.experiment.every_run import CORPUS_STAGES, check_metrics, decode_sets, describe_run, store_system
from nmt_simplify.experiment.stages.score import store_scores
from nmt_simplify.experiment.stages.sources import Sources
from nmt_simplify.runs.folder import RunFolder
from nmt_simplify.systems.system import System


def custom_stages(system: System, folder: RunFolder, cache: Cache) -> Iterator[str]:
    """Build, store and score the configured steps. Yields each stage's name once that stage is done."""
    check_metrics(system)
    sources = Sources(system.config.data, cache)
    data = sources.check(needs_seeds=False)
    describe_run(system, sources, folder)
    yield from ("sources", *CORPUS_STAGES)

    chain = store_system(system, [], folder, cache)
    yield "train"

    decode_sets(chain, data, folder, cache)
    yield "decode"

    store_scores(cache, folder, system, data, splits={})
    yield "score"
