"""The stage that builds the files of a step from the `steps` setting."""

from pathlib import Path

from nmt_simplify.experiment.cache import Cache, Counts
from nmt_simplify.steps.spec import StepSpec


def step_stage(cache: Cache, step: StepSpec) -> Path:
    """Return the folder that the step has filled. It is empty if the step needs no files."""

    def build(folder: Path) -> Counts:
        step.build(folder)
        return {"out": sum(path.is_file() for path in folder.rglob("*"))}

    return cache.stage("step", step.name, step.cache_identity(), step.input_files(), build).folder
