"""OpenNMT-py as an engine."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from data_prep.subwords.vocabulary import Vocabulary
from nmt_simplify.engines.engine import Engine, Search, prefers_a_card
from nmt_simplify.engines.opennmt.remote import trains_on_gpu
from nmt_simplify.engines.opennmt.search import OpenNmtSearch
from nmt_simplify.engines.settings import DecodeSettings, EngineSettings, ModelSettings, Recipe
from nmt_simplify.engines.task import Job

if TYPE_CHECKING:
    from nmt_simplify.engines.learner import Learner


class OpenNmtEngine(Engine):
    """Trains with the papers' own toolkit, which runs in a separate environment with its own torch."""

    out_of_memory_remedy = "Halve train.batch_tokens and double train.accumulate"

    def learner(self, job: Job, folder: Path) -> "Learner":
        from nmt_simplify.engines.opennmt.learner import OpenNmtLearner

        return OpenNmtLearner(job, folder)

    def search(self, folder: Path, description: dict[str, Any], settings: DecodeSettings) -> Search:
        model = ModelSettings(**description["model"])
        if not model.recurrent:
            return super().search(folder, description, settings)
        return OpenNmtSearch(folder, model, description["embedding_width"], Vocabulary(folder / "subwords"), settings)

    def uses_gpu(self, settings: EngineSettings) -> bool:
        return trains_on_gpu(settings)

    def check_device(self, recipe: Recipe) -> str | None:
        is_idle = not self.uses_gpu(recipe.engine) and prefers_a_card(recipe.engine)
        return "OpenNMT-py's torch cannot use this machine's GPU. Check the driver." if is_idle else None
