"""This project's own Transformer as an engine."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from nmt_simplify.engines.engine import Engine, prefers_a_card
from nmt_simplify.engines.settings import Recipe
from nmt_simplify.engines.task import Job

if TYPE_CHECKING:
    from nmt_simplify.engines.learner import Learner

_NUMBERS_THAT_REPAY_THREADS = 2**17


class NativeEngine(Engine):
    """Trains the hand-written Transformer, compiled where that pays."""

    def learner(self, job: Job, folder: Path) -> "Learner":
        from nmt_simplify.engines.native.learner import NativeLearner

        return NativeLearner(job)

    def check_device(self, recipe: Recipe) -> str | None:
        settings = recipe.engine
        # In any other case nothing can fail, so torch need not be imported.
        if settings.compile or settings.device == "cuda" or prefers_a_card(settings):
            from nmt_simplify.engines.hardware import training_device
            from nmt_simplify.engines.native.compiling import compiles

            compiles(settings, recipe.train, training_device(settings))
        return super().check_device(recipe)

    @contextmanager
    def training_threads(self, job: Job) -> Iterator[None]:
        """Keep a tiny model to one thread. Its operations are so short that more threads mostly wait for each other."""
        import torch

        usual = torch.get_num_threads()
        is_tiny = job.model.width * job.train.batch_tokens < _NUMBERS_THAT_REPAY_THREADS
        torch.set_num_threads(1 if is_tiny else usual)
        try:
            yield
        finally:
            torch.set_num_threads(usual)
