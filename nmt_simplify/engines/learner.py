"""What the trainer needs from an engine."""

import math
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any, Protocol

from torch import Tensor

from data_prep.files import write_json
from nmt_simplify.engines.settings import TrainSettings
from nmt_simplify.engines.task import Job

Tensors = dict[str, Tensor]


class Learner(Protocol):
    """A model with its optimiser and its data."""

    hardware: str
    parameters: int

    def update(self, step: int) -> tuple[Tensor, int]:
        """Returns the summed surprisal of the step's target tokens, and their number."""

    def evaluate(self) -> tuple[float, int, int]:
        """On the dev pairs: the summed surprisal, the tokens predicted right, and all tokens."""

    def weights(self) -> Tensors: ...

    def load_weights(self, weights: Tensors) -> None: ...

    def state(self) -> Tensors:
        """The weights, with all else that resuming needs."""

    def load_state(self, state: Tensors) -> None: ...

    def export(self, folder: Path) -> dict[str, Any]:
        """Write the files that the decoder loads. Returns what model.json must say of them."""


def build_learner(job: Job, folder: Path) -> Learner:
    if job.engine.name == "opennmt":
        from nmt_simplify.engines.opennmt.learner import OpenNmtLearner

        return OpenNmtLearner(job, folder)
    from nmt_simplify.engines.native.learner import NativeLearner

    return NativeLearner(job)


def export_model(learner: Learner, job: Job, folder: Path) -> None:
    """Write all that the decoder needs."""
    shutil.copytree(job.task.vocabulary, folder / "subwords", dirs_exist_ok=True)
    described = {"engine": job.engine.name, "model": asdict(job.model)} | learner.export(folder)
    reading = {"tag_position": job.task.tag_position, "max_length": job.train.max_length}
    write_json(folder / "model.json", described | reading)


def noam_rate(step: int, width: int, settings: TrainSettings) -> float:
    return float(settings.learning_rate * width**-0.5 * min(step**-0.5, step * settings.warmup_steps**-1.5))


def perplexity(surprisal: float, tokens: int) -> float:
    return math.exp(min(surprisal / tokens, 100))
