"""The work that the run of every system has in common."""

from collections.abc import Sequence

from data_prep.corpora import DataSettings
from nmt_simplify.experiment.cache import Cache
from nmt_simplify.experiment.stages.decode import decode_stage
from nmt_simplify.experiment.stages.sources import Sources, read_test_set
from nmt_simplify.experiment.stages.step import step_stage
from nmt_simplify.metrics.measures import build_metrics
from nmt_simplify.runs.folder import RunFolder
from nmt_simplify.runs.system_file import write_system
from nmt_simplify.steps.spec import StepSpec
from nmt_simplify.systems.chain import ChainSpec
from nmt_simplify.systems.system import System

# A system without parallel corpora passes these at once.
CORPUS_STAGES = ("clean", "select", "split", "subword")


def check_metrics(system: System) -> None:
    """Find a missing meaning model, or a missing Java, before the stages and not after them."""
    build_metrics(system.output_language, system.output_language, system.config.score)


def describe_run(system: System, sources: Sources, folder: RunFolder) -> None:
    """Record the run's settings and the checksums of its input files, and refuse to overwrite a different run."""
    for step in system.configured_steps():
        for path in step.input_files():
            sources.file(f"steps.{step.name}", str(path))
    folder.describe(system.settings_in_effect(), sources.checksums)


def store_system(system: System, own_steps: Sequence[StepSpec], folder: RunFolder, cache: Cache) -> ChainSpec:
    """Build the steps that follow the system's own, and store the description of the whole chain."""
    configured = system.configured_steps()
    for step in configured:
        if any((built := step_stage(cache, step)).iterdir()):
            folder.store(built, step.own_folder(folder))
    chain = ChainSpec(system.input_language, [*own_steps, *configured, *system.closing_steps()], system.config.guard)
    write_system(folder, chain)
    return chain


def decode_sets(chain: ChainSpec, data: DataSettings, folder: RunFolder, cache: Cache, stage: str = "decode") -> None:
    """Run the chain on each test and dev set, from the run's own files, and store the outputs."""
    for name, source in (data.test_sets | data.dev_sets).items():
        folder.store(decode_stage(cache, name, chain, folder, read_test_set(source), stage), folder.outputs(name))
