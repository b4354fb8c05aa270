"""What `onmt_train` builds, taken one step at a time."""

import logging
import time
from collections.abc import Iterator
from copy import copy
from typing import Any

import torch
from onmt.constants import CorpusTask
from onmt.inputters import build_vocab
from onmt.inputters.dynamic_iterator import build_dynamic_dataset_iter
from onmt.model_builder import build_model
from onmt.opts import train_opts
from onmt.trainer import build_trainer
from onmt.utils import Statistics
from onmt.utils.logging import init_logger
from onmt.utils.misc import set_random_seed
from onmt.utils.optimizers import Optimizer
from onmt.utils.parse import ArgumentParser
from safetensors.torch import load_file, save_file

from .copy_attention import mend_training


class Training:
    """OpenNMT-py's model, optimiser and batches, updated one step a call."""

    def __init__(self, config: str, log: str, tag_starts_target: bool) -> None:
        init_logger()
        # On the root logger, since the data iterator replaces the handlers of OpenNMT-py's own.
        logging.basicConfig(filename=log, encoding="utf-8", format="[%(asctime)s] %(message)s", force=True)
        parser = ArgumentParser()
        train_opts(parser)
        self._options = options = parser.parse_args(["-config", config])
        ArgumentParser.update_model_opts(options)
        ArgumentParser.validate_prepare_opts(options)
        self._device = 0 if options.gpu_ranks else -1
        self._tag_starts_target = tag_starts_target
        set_random_seed(options.seed, self._device >= 0)
        self._vocabularies = build_vocab(options, {"src": [], "tgt": []})
        self._model = build_model(options, options, self._vocabularies, None, self._device)
        self._optimizer = Optimizer.from_opt(self._model, options)
        self._trainer = build_trainer(options, self._device, self._model, self._vocabularies, self._optimizer)
        if options.copy_attn:
            mend_training(self._model)
        else:
            # The thesis's release smoothed only the training loss, so its dev perplexity is the true one.
            self._trainer.valid_loss.criterion.label_smoothing = 0.0
        self._trainer._start_report_manager(time.time())
        self._since_report = Statistics()
        self._updates = self._trainer._accum_batches(self._batches(CorpusTask.TRAIN))

    def describe(self) -> tuple[int, str]:
        return sum(self._model.count_parameters(log=None)), "float16" if self._optimizer.amp else "float32"

    def update(self, step: int, rate: float) -> tuple[float, int, bool]:
        """Return the summed loss, the tokens, and whether OpenNMT-py dropped a batch for want of memory."""
        trainer, (batches, normalisation), statistics = self._trainer, next(self._updates), Statistics()
        self._optimizer._learning_rate, self._optimizer._learning_rate_decay_fn = rate, None
        trainer._gradient_accumulation(batches, normalisation, statistics, self._since_report)
        if not (dropped := statistics.n_batchs < len(batches)):
            steps = self._options.train_steps
            self._since_report = trainer._maybe_report_training(step, steps, rate, self._since_report)
        return statistics.loss, statistics.n_words, dropped

    def evaluate(self) -> tuple[float, int, int]:
        statistics = self._trainer.validate(self._batches(CorpusTask.VALID))
        self._trainer._report_step(self._optimizer.learning_rate(), self._optimizer.training_step - 1, statistics)
        return statistics.loss, statistics.n_correct, statistics.n_words

    def save_weights(self, path: str) -> None:
        save_file(self._weights(), path)

    def save_variables(self, path: str) -> None:
        """Save the weights for CTranslate2: with the position encodings, and tied weights under each of their names."""
        save_file({name: value.clone() for name, value in self._model.state_dict().items()}, path)

    def save_state(self, path: str) -> None:
        state = self._weights() | {"step": torch.tensor(self._optimizer.training_step)}
        for number, moments in self._optimizer.state_dict()["optimizer"]["state"].items():
            state |= {f"adam/{number}/{name}": value for name, value in moments.items()}
        save_file(state, path)

    def load(self, path: str) -> None:
        """Load the weights, or a whole state."""
        stored = load_file(path)
        for name, weight in self._weights().items():
            weight.copy_(stored.pop(name))
        if stored:
            step, adam = int(stored.pop("step")), self._optimizer.state_dict()["optimizer"]
            for key, value in stored.items():
                _, number, name = key.split("/")
                adam["state"].setdefault(int(number), {})[name] = value.clone()
            self._optimizer.load_state_dict({"training_step": step, "decay_step": step, "optimizer": adam})

    def _weights(self) -> dict[str, torch.Tensor]:
        return {name: parameter.detach() for name, parameter in self._model.named_parameters()}

    def _batches(self, task: str) -> Iterator[Any]:
        options = copy(self._options)
        if task == CorpusTask.VALID:
            options.num_workers = 0  # starting them takes longer than validating
        for batch, bucket in build_dynamic_dataset_iter(
            options, {}, self._vocabularies, copy=options.copy_attn, task=task, device_id=self._device
        ):
            if self._tag_starts_target:  # in the place of the <s> that OpenNMT-py has put before it
                batch |= {key: batch[key][:, 1:] for key in ("tgt", "alignment") if key in batch}
            yield batch, bucket
