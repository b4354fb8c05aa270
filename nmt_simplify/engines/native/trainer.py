"""The training loop. It picks up from whatever checkpoint its folder holds."""

import logging
import math
import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from safetensors.torch import save_file
from torch.utils.tensorboard import SummaryWriter

from data_prep.errors import UserError
from data_prep.files import write_json
from data_prep.progress import duration, track
from data_prep.subwords.vocabulary import Vocabulary
from nmt_simplify.engines.dev_scores import dev_score
from nmt_simplify.engines.native.batches import Examples
from nmt_simplify.engines.native.checkpoints import Checkpoints
from nmt_simplify.engines.native.export import export
from nmt_simplify.engines.native.history import Validation, best_first, should_stop
from nmt_simplify.engines.native.learner import Learner, noam_rate, perplexity
from nmt_simplify.engines.settings import DecodeSettings, EngineSettings, ModelSettings, TrainSettings
from nmt_simplify.engines.task import Task

log = logging.getLogger(__name__)


class Trainer:
    def __init__(
        self, task: Task, model: ModelSettings, settings: TrainSettings, engine: EngineSettings, seed: int, folder: Path
    ) -> None:
        self._task, self._settings, self._seed, self._folder = task, settings, seed, folder
        self._vocabulary = Vocabulary(task.vocabulary)
        self._examples = Examples(task.train, self._vocabulary, task.tag_position, settings.max_length)
        self._dev = Examples(task.dev, self._vocabulary, task.tag_position, settings.max_length)
        if not self._examples or not self._dev:
            raise UserError(f"{task.name} has no training or no dev pair within train.max_length; raise that.")
        torch.manual_seed(seed)
        self._learner = Learner(model, len(self._vocabulary.pieces), settings, engine)
        keep = max(settings.keep_checkpoints, settings.average_checkpoints)
        self._checkpoints = Checkpoints(folder / "checkpoints", settings.best_by, keep)

    def train(self) -> dict[str, Any]:
        """Train to the end, leave the best model in the folder, and return a summary."""
        learner, settings = self._learner, self._settings
        history = self._checkpoints.resume(learner)
        parameters = sum(weight.numel() for weight in learner.weights().values())
        hardware = f"{learner.device.type}, {str(learner.precision).removeprefix('torch.')}"
        log.info("train %s: %d pairs, %d parameters (%s)", self._task.name, len(self._examples), parameters, hardware)
        log.info("train %s: follow it with tensorboard --logdir %s", self._task.name, self._folder / "tensorboard")
        try:
            self._loop(history)
        except torch.OutOfMemoryError as error:
            raise self._stop(
                "The GPU is out of memory", "Halve train.batch_tokens and double train.accumulate"
            ) from error

        best = best_first(history, settings.best_by)[: settings.average_checkpoints]
        learner.load_weights(self._checkpoints.average(best))
        save_file(learner.weights(), self._folder / "model.safetensors")
        export(learner.model, self._vocabulary.pieces, self._task, settings.max_length, self._folder)
        write_json(self._folder / "history.json", history)
        return {
            "in": len(self._examples) + self._examples.too_long,
            "dropped": {"over train.max_length": self._examples.too_long},
            "out": len(self._examples),
            "dev_over_max_length": self._dev.too_long,
            "parameters": parameters,
            "hardware": hardware,
            "steps": history[-1]["step"],
            "best_steps": [validation["step"] for validation in best],
            "train_perplexity": best[0]["train_perplexity"],
            "dev_perplexity": self._evaluate()["perplexity"],
        }

    def _loop(self, history: list[Validation]) -> None:
        learner, settings, name = self._learner, self._settings, self._task.name
        done = int(history[-1]["step"]) if history else 0
        if done:
            log.info("train %s: resuming after step %d", name, done)
        batches = self._examples.stream(settings.batch_tokens, self._seed, skip=done * settings.accumulate)
        # Both count from the last validation. The sum stays on the device, so that a step waits for nothing.
        surprisal, tokens = torch.zeros((), device=learner.device), 0
        start = time.monotonic()
        with SummaryWriter(self._folder / "tensorboard", purge_step=done + 1) as board:
            for step in track(range(done + 1, settings.steps + 1), f"training {name}"):
                if should_stop(history, settings.patience):
                    log.info("train %s: stopping early, as dev accuracy keeps falling", name)
                    break
                step_surprisal, step_tokens = learner.update(step, list(islice(batches, settings.accumulate)))
                surprisal, tokens = surprisal + step_surprisal, tokens + step_tokens
                validating = step % settings.validate_every == 0 or step == settings.steps
                if not validating and step % settings.report_every:
                    continue
                measured = {"train_perplexity": perplexity(surprisal.item(), tokens)}
                if validating:
                    measured |= self._evaluate()
                if not all(map(math.isfinite, [surprisal.item(), *measured.values()])):
                    remedy = "Lower train.learning_rate, raise train.warmup_steps or set train.max_grad_norm=1"
                    raise self._stop(f"The loss is not a number by step {step}", remedy)
                if validating:
                    history.append({"step": step} | measured | self._decoded_score())
                    self._checkpoints.save(learner, history)
                    measured = {key: value for key, value in history[-1].items() if key != "step"}
                    surprisal, tokens = torch.zeros_like(surprisal), 0
                self._report(board, step, measured, (time.monotonic() - start) / (step - done))

    def _evaluate(self) -> dict[str, float]:
        groups = self._dev.groups(self._settings.batch_tokens, np.random.default_rng(0))
        return self._learner.evaluate(map(self._dev.batch, groups))

    def _decoded_score(self) -> dict[str, float]:
        metric = self._settings.best_by
        if metric in ("accuracy", "perplexity"):
            return {}
        decode = DecodeSettings(
            self._settings.dev_beam_size, max_length=self._settings.max_length + 1, device=self._learner.device.type
        )
        with TemporaryDirectory(dir=self._checkpoints.folder) as folder:
            export(self._learner.model, self._vocabulary.pieces, self._task, self._settings.max_length, Path(folder))
            return {metric: dev_score(Path(folder), self._task.dev, metric, decode)}

    def _report(self, board: SummaryWriter, step: int, measured: dict[str, float], seconds_per_step: float) -> None:
        labelled = {key if key.startswith("train_") else f"dev_{key}": value for key, value in measured.items()}
        for key, value in labelled.items():
            board.add_scalar(key.replace("_", "/", 1), value, step)
        board.add_scalar(
            "train/learning_rate", noam_rate(step, self._learner.model.settings.width, self._settings), step
        )
        figures = ", ".join(f"{key.replace('_', ' ', 1)} {value:.2f}" for key, value in labelled.items())
        left = duration((self._settings.steps - step) * seconds_per_step)
        log.info("train %s: step %d/%d, %s; %s left", self._task.name, step, self._settings.steps, figures, left)

    def _stop(self, problem: str, remedy: str) -> UserError:
        kept = f"Any earlier checkpoints are in {self._checkpoints.folder}"
        return UserError(f"{problem} while training {self._task.name}. {remedy}. {kept}")
