"""What differs between engines. Heavy libraries are imported late, as decoding needs no torch."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from data_prep.gpu import gpu_fault, installed_cards
from data_prep.io.errors import check_choice
from nmt_simplify.engines.ctranslate import CTranslate2Search
from nmt_simplify.engines.kinds import ENGINES
from nmt_simplify.engines.settings import DecodeSettings, EngineSettings, Recipe
from nmt_simplify.engines.task import Job

if TYPE_CHECKING:
    from nmt_simplify.engines.learner import Learner

# It takes the sources, the pieces to start from, the pieces never to write, and how many outputs each source gets.
# An output that was not cut ends in the codec's `end`.
Search = Callable[[Sequence[list[str]], list[str], Sequence[str], int], list[list[list[str]]]]


class Engine(ABC):
    """A toolkit that trains models. The defaults suit one that trains with this process's torch."""

    out_of_memory_remedy = "Set engine.pass_tokens to train.batch_tokens or less, which leaves the updates as they are"

    @abstractmethod
    def learner(self, job: Job, folder: Path) -> "Learner":
        """Return a new model with its optimiser and its data. It may keep working files in the folder."""

    def search(self, folder: Path, description: dict[str, Any], settings: DecodeSettings) -> Search:
        """Return the beam search of a trained model, given its folder and the content of its model.json."""
        return CTranslate2Search(folder, settings)

    def uses_gpu(self, settings: EngineSettings) -> bool:
        """Return whether training will run on a GPU, and refuse an engine or a device that is not there."""
        from nmt_simplify.engines.hardware import training_device

        return training_device(settings).type == "cuda"

    def check_device(self, recipe: Recipe) -> str | None:
        """Refuse a device that was asked for and fails. If a card would stay idle, return the reason."""
        if recipe.engine.device == "cuda":
            self.uses_gpu(recipe.engine)
        return gpu_fault() if prefers_a_card(recipe.engine) else None

    def training_threads(self, job: Job) -> AbstractContextManager[None]:
        """Return a context that sets the number of CPU threads for the job."""
        return nullcontext()


def engine_named(name: str) -> Engine:
    """Return the engine that `engine.name`, or a model's model.json, names."""
    check_choice("The engine", name, ENGINES)
    engine: Engine = resolve_name(ENGINES[name].implementation)()
    return engine


def build_learner(job: Job, folder: Path) -> "Learner":
    """Return a new learner of the job's engine."""
    return engine_named(job.engine.name).learner(job, folder)


def prefers_a_card(settings: EngineSettings) -> bool:
    """Return whether the machine has a card, which these settings would use only if it works."""
    return settings.device == "auto" and bool(installed_cards())
