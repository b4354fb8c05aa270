"""The stage that runs a system on a test set."""

from pathlib import Path

from nmt_simplify.experiment.cache import Cache, Counts
from nmt_simplify.experiment.stages.sources import TestSet
from nmt_simplify.runs.outputs import write_traces
from nmt_simplify.steps.spec import Store
from nmt_simplify.systems.chain import ChainSpec


def decode_stage(
    cache: Cache, name: str, chain: ChainSpec, store: Store, test_set: TestSet, stage: str = "decode"
) -> Path:
    """Return a folder with the set's texts, each step's outputs and the traces. `stage` is its name in counts.json."""
    sources, references = test_set

    def build(folder: Path) -> Counts:
        traces = chain.assemble(store).trace(sources)
        write_traces(folder, traces, references, chain.guard.enabled)
        return {"in": len(sources), "out": len(traces)}

    return cache.stage(stage, name, [chain.cache_identity(), test_set], chain.files(store), build).folder
