"""The best weights so far, and the state to resume from, all in safetensors."""

import json
from collections.abc import Sequence
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from data_prep.io.errors import UserError
from data_prep.io.files import replacing
from nmt_simplify.engines.history import Progress, Validation, best_first
from nmt_simplify.engines.learner import Learner


class Checkpoints:
    """Saves and restores a learner's state, and keeps the weights of its best validations."""

    def __init__(self, folder: Path, metric: str, keep: int) -> None:
        self.folder, self._metric, self._keep = folder, metric, keep
        self._state = folder / "resume.safetensors"
        folder.mkdir(exist_ok=True)

    def save(self, learner: Learner, progress: Progress) -> None:
        """Write before deleting, so that a kill at any point leaves every file that the stored history needs."""
        with replacing(self._state) as temporary:
            save_file(learner.state(), temporary, {"progress": json.dumps(progress)})
        for validation in best_first(progress.history, self._metric)[self._keep :]:
            self._path(validation).unlink(missing_ok=True)

    def keep_weights(self, learner: Learner, validation: Validation) -> None:
        """Store the weights that were just validated. The next `save` deletes them unless they are among the best."""
        with replacing(self._path(validation)) as temporary:
            save_file(learner.weights(), temporary)

    def resume(self, learner: Learner) -> Progress:
        """Restore the learner, if there is a state."""
        if not self._state.exists():
            return Progress(0, [])
        learner.load_state(self._load(self._state))
        with safe_open(self._state, "pt") as stored:
            return Progress(*json.loads(stored.metadata()["progress"]))

    def average(self, validations: Sequence[Validation]) -> dict[str, Tensor]:
        total = self._load(self._path(validations[0]))
        for validation in validations[1:]:
            total = {name: total[name] + weight for name, weight in self._load(self._path(validation)).items()}
        return {name: weight / len(validations) for name, weight in total.items()}

    def _path(self, validation: Validation) -> Path:
        return self.folder / f"step-{validation['step']}.safetensors"

    def _load(self, path: Path) -> dict[str, Tensor]:
        try:
            return load_file(path)
        except (SafetensorError, OSError) as error:
            raise UserError(f"{path} is damaged ({error}). Delete {self.folder} to train this model anew.") from error
