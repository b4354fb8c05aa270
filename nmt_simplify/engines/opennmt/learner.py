"""A model that OpenNMT-py trains. Its tensors cross as safetensors, so no pickle is ever written."""

import logging
import shutil
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load, save_file
from torch import Tensor

from data_prep.io.errors import UserError
from data_prep.subwords.vocabulary import Vocabulary
from nmt_simplify.engines.ctranslate import empty_spec, save_spec
from nmt_simplify.engines.learner import Tensors, learning_rate
from nmt_simplify.engines.opennmt.options import Tokens, write_training
from nmt_simplify.engines.opennmt.remote import Remote, WorkerError, trains_on_gpu
from nmt_simplify.engines.opennmt.word_vectors import read_word_vectors, vector_width
from nmt_simplify.engines.task import Job

log = logging.getLogger(__name__)


class OpenNmtLearner:
    """Drives a model that OpenNMT-py trains in its own environment, one update at a time."""

    def __init__(self, job: Job, folder: Path) -> None:
        vocabulary, gpu = Vocabulary(job.task.vocabulary), trains_on_gpu(job.engine)
        self._job, self._model, self._tokens = job, job.model, Tokens(vocabulary)
        self._log = folder.absolute() / "opennmt.log"
        (workspace := folder.absolute() / "checkpoints" / "opennmt").mkdir(parents=True, exist_ok=True)
        self._exchange = workspace / "exchange.safetensors"
        self._embedding_width = vector_width(job.model)
        config = write_training(job, self._tokens, self._embedding_width, gpu, workspace)
        self._training = Remote("Training", config, self._log, job.task.tag_position in ("target", "both"))
        self.parameters, precision = self._call("describe")
        self.hardware = f"OpenNMT-py, {'cuda' if gpu else 'cpu'}, {precision}"
        if job.model.word_vectors:
            self._start_from_word_vectors(vocabulary)

    def update(self, step: int) -> tuple[Tensor, int]:
        surprisal, tokens, out_of_memory = self._call("update", step, learning_rate(step, self._job))
        if out_of_memory:
            raise torch.OutOfMemoryError
        return torch.tensor(surprisal), tokens

    def evaluate(self) -> tuple[float, int, int]:
        surprisal, correct, tokens = self._call("evaluate")
        return surprisal, correct, tokens

    def weights(self) -> Tensors:
        return self._fetch("save_weights")

    def load_weights(self, weights: Tensors) -> None:
        save_file(weights, self._exchange)
        self._call("load", self._exchange)

    def state(self) -> Tensors:
        return self._fetch("save_state")

    def load_state(self, state: Tensors) -> None:
        self.load_weights(state)

    def export(self, folder: Path) -> dict[str, Any]:
        if self._model.recurrent:
            self._call("save_weights", self._exchange)
            shutil.move(self._exchange, folder / "model.safetensors")
            return {"embedding_width": self._embedding_width}
        from ctranslate2.converters.opennmt_py import set_transformer_spec

        spec = empty_spec(self._model)
        set_transformer_spec(spec, self._fetch("save_variables"))
        save_spec(spec, self._tokens.pieces, folder)
        return {}

    def _start_from_word_vectors(self, vocabulary: Vocabulary) -> None:
        vectors, weights = read_word_vectors(self._model.word_vectors, vocabulary), self.weights()
        log.info("model.word_vectors has %d of the %d pieces", len(vectors), len(vocabulary.pieces))
        rows = [vocabulary.ids[piece] for piece in vectors]
        for name, weight in weights.items():
            if ".emb_luts." in name:
                weight[rows] = torch.tensor(list(vectors.values()))
        self.load_weights(weights)

    def _fetch(self, method: str) -> Tensors:
        self._call(method, self._exchange)
        return load(self._exchange.read_bytes())  # not mapped, as the file is written again

    def _call(self, method: str, *arguments: Any) -> Any:
        try:
            return self._training(method, *arguments)
        except WorkerError as error:
            raise UserError(f"OpenNMT-py failed ({error}). Its log is {self._log}.") from error
