"""What the trainer needs from an engine."""

import math
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any, Protocol

from torch import Tensor

from data_prep.io.files import write_json
from nmt_simplify.engines.settings import Recipe, TrainSettings
from nmt_simplify.engines.task import Job, Task

Tensors = dict[str, Tensor]


class Learner(Protocol):
    """A model with its optimiser and its data."""

    hardware: str
    parameters: int

    def update(self, step: int) -> tuple[Tensor, int]:
        """Returns the summed surprisal of the step's target tokens, and their number."""

    def evaluate(self) -> tuple[float, int, int]:
        """Return, for the dev pairs, the summed surprisal, the tokens predicted right, and all tokens."""

    def weights(self) -> Tensors: ...

    def load_weights(self, weights: Tensors) -> None: ...

    def state(self) -> Tensors:
        """Return the weights, with all else that resuming needs."""

    def load_state(self, state: Tensors) -> None: ...

    def export(self, folder: Path) -> dict[str, Any]:
        """Write the files that the decoder loads. Returns what model.json must say of them."""


def export_model(learner: Learner, job: Job, folder: Path) -> None:
    """Write all that the decoder needs."""
    folder.mkdir(exist_ok=True)
    describe_model(job.task, job, learner.export(folder), folder)


def describe_model(task: Task, recipe: Recipe | Job, extra: dict[str, Any], folder: Path) -> None:
    shutil.copytree(task.vocabulary, folder / "subwords", dirs_exist_ok=True)
    model = recipe.engine.model if recipe.engine.kind.pretrained else asdict(recipe.model)
    reading = {
        "tag_position": task.tag_position,
        "controls": task.controls,
        "max_length": recipe.train.max_length,
    }
    write_json(folder / "model.json", {"engine": recipe.engine.name, "model": model} | extra | reading)


def learning_rate(step: int, job: Job) -> float:
    """Return the learning rate of a step.

    Fine-tuning warms up over a twentieth of its steps, and then falls in a straight line.
    """
    if not job.fine_tunes:
        return noam_rate(step, job.model.width, job.train)
    steps, warm = job.train.steps, math.ceil(job.train.steps / 20)
    return job.train.fine_tuning_rate * min(step / warm, (steps + 1 - step) / (steps + 1 - warm))


def noam_rate(step: int, width: int, settings: TrainSettings) -> float:
    return float(settings.learning_rate * width**-0.5 * min(step**-0.5, step * settings.warmup_steps**-1.5))


def perplexity(surprisal: float, tokens: int) -> float:
    return math.exp(min(surprisal / tokens, 100))
