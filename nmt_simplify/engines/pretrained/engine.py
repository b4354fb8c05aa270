"""Published models as an engine."""

from pathlib import Path
from typing import TYPE_CHECKING

from nmt_simplify.engines.engine import Engine
from nmt_simplify.engines.task import Job

if TYPE_CHECKING:
    from nmt_simplify.engines.learner import Learner


class PretrainedEngine(Engine):
    """Fine-tunes a model from huggingface.co or from a folder, through transformers."""

    def learner(self, job: Job, folder: Path) -> "Learner":
        from nmt_simplify.engines.pretrained.learner import PretrainedLearner

        return PretrainedLearner(job)
