"""The training loop of every engine. It picks up from whatever checkpoint its folder holds."""

import logging
import math
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch.utils.tensorboard import SummaryWriter

from data_prep.gpu import release_gpu_memory
from data_prep.io.errors import UserError
from data_prep.io.files import write_json
from data_prep.io.progress import duration, track
from nmt_simplify.engines.checkpoints import Checkpoints
from nmt_simplify.engines.dev_scores import dev_score
from nmt_simplify.engines.engine import engine_named
from nmt_simplify.engines.history import Progress, Validation, best_first, should_stop
from nmt_simplify.engines.learner import export_model, learning_rate, perplexity
from nmt_simplify.engines.settings import DecodeSettings
from nmt_simplify.engines.signals import holding_signals
from nmt_simplify.engines.task import Job

log = logging.getLogger(__name__)


class Trainer:
    """Trains one model with validation, early stopping and checkpoints."""

    def __init__(self, job: Job, folder: Path) -> None:
        self._job, self._settings, self._name, self._folder = job, job.train, job.task.name, folder
        keep = max(job.train.keep_checkpoints, job.train.average_checkpoints)
        self._checkpoints = Checkpoints(folder / "checkpoints", job.train.best_by, keep)
        self._engine = engine_named(job.engine.name)
        release_gpu_memory()  # what an earlier model or stage has left
        try:
            self._learner = self._engine.learner(job, folder)
        except torch.OutOfMemoryError as error:
            raise self._stop("The GPU is out of memory", "See with nvidia-smi what else is using it") from error

    def train(self) -> dict[str, Any]:
        """Train to the end, leave the best model in the folder, and return a summary."""
        learner, settings = self._learner, self._settings
        if self._job.start_from:
            self._start_from(self._job.start_from)
        log.info("train %s: %d parameters (%s)", self._name, learner.parameters, learner.hardware)
        log.info("train %s: follow it with tensorboard --logdir %s", self._name, self._folder / "tensorboard")
        try:
            with self._engine.training_threads(self._job):
                history = self._loop(self._checkpoints.resume(learner))
        except torch.OutOfMemoryError as error:
            raise self._stop("The GPU is out of memory", self._engine.out_of_memory_remedy) from error

        best = best_first(history, settings.best_by)[: settings.average_checkpoints]
        learner.load_weights(self._checkpoints.average(best))
        save_file(learner.weights(), self._folder / "model.safetensors")
        export_model(learner, self._job, self._folder)
        write_json(self._folder / "history.json", history)
        return {
            "parameters": learner.parameters,
            "hardware": learner.hardware,
            "steps": history[-1]["step"],
            "best_steps": [validation["step"] for validation in best],
            "train_perplexity": best[0]["train_perplexity"],
            "dev_perplexity": self._evaluate()["perplexity"],
        }

    def _start_from(self, weights: Path) -> None:
        """The rows of control tokens come last, and keep their random start."""
        state = self._learner.state()
        for name, trained in load_file(weights).items():
            state[name][: len(trained)] = trained
        self._learner.load_state(state)

    def _loop(self, progress: Progress) -> list[Validation]:
        settings, name, done = self._settings, self._name, progress.step
        if done:
            log.info("train %s: resuming after step %d", name, done)
        start = time.monotonic()
        with holding_signals() as signals, SummaryWriter(self._folder / "tensorboard", purge_step=done + 1) as board:
            if progress.tokens and self._validates_at(done):
                progress = self._validate(progress, board)
            # The sum stays on the device, so that a step waits for nothing.
            surprisal, tokens, history = torch.tensor(progress.surprisal), progress.tokens, progress.history
            for step in track(range(done + 1, settings.steps + 1), f"training {name}"):
                if should_stop(history, settings.patience):
                    log.info("train %s: stopping early, as dev accuracy keeps falling", name)
                    break
                step_surprisal, step_tokens = self._learner.update(step)
                surprisal, tokens = surprisal + step_surprisal, tokens + step_tokens
                validating, stopping = self._validates_at(step), bool(signals)
                if not (validating or stopping or step % settings.report_every == 0):
                    continue
                progress = Progress(step, history, surprisal.item(), tokens)
                self._check_finite(step, progress.surprisal)
                # Before the validation, which may take minutes, be killed, or run out of memory.
                if validating or stopping:
                    self._checkpoints.save(self._learner, progress)
                if stopping:
                    log.info("train %s: stopped, with a checkpoint at step %d", name, step)
                    return history
                seconds_left = (settings.steps - step) * (time.monotonic() - start) / (step - done)
                if validating:
                    progress = self._validate(progress, board, seconds_left)
                    surprisal, tokens, history = torch.zeros(()), 0, progress.history
                else:
                    self._report(
                        board, step, {"train_perplexity": perplexity(progress.surprisal, tokens)}, seconds_left
                    )
            self._checkpoints.save(self._learner, progress)
        return history

    def _validates_at(self, step: int) -> bool:
        return step % self._settings.validate_every == 0 or step == self._settings.steps

    def _validate(self, progress: Progress, board: SummaryWriter, seconds_left: float | None = None) -> Progress:
        """Measure the model on the dev data, and return the progress with this validation added."""
        measured = {"train_perplexity": perplexity(progress.surprisal, progress.tokens)} | self._evaluate()
        self._check_finite(progress.step, *measured.values())
        measured |= self._decoded_score()
        self._report(board, progress.step, measured, seconds_left)
        validation = {"step": progress.step} | measured
        self._checkpoints.keep_weights(self._learner, validation)
        return Progress(progress.step, [*progress.history, validation])

    def _check_finite(self, step: int, *figures: float) -> None:
        if not all(map(math.isfinite, figures)):
            rate = "fine_tuning_rate" if self._job.fine_tunes else "learning_rate, raise train.warmup_steps"
            raise self._stop(
                f"The loss is not a number by step {step}", f"Lower train.{rate} or set train.max_grad_norm=1"
            )

    def _evaluate(self) -> dict[str, float]:
        surprisal, correct, tokens = self._learner.evaluate()
        return {"accuracy": 100 * correct / tokens, "perplexity": perplexity(surprisal, tokens)}

    def _decoded_score(self) -> dict[str, float]:
        settings = self._settings
        if settings.best_by in ("accuracy", "perplexity"):
            return {}
        decode = DecodeSettings(
            settings.dev_beam_size, max_length=settings.max_length + 1, device=self._job.engine.device
        )
        with TemporaryDirectory(dir=self._checkpoints.folder) as folder:
            export_model(self._learner, self._job, Path(folder))
            return {settings.best_by: dev_score(Path(folder), self._job.task.dev, settings.best_by, decode)}

    def _report(self, board: SummaryWriter, step: int, measured: dict[str, float], seconds_left: float | None) -> None:
        labelled = {key if key.startswith("train_") else f"dev_{key}": value for key, value in measured.items()}
        for key, value in labelled.items():
            board.add_scalar(key.replace("_", "/", 1), value, step)
        board.add_scalar("train/learning_rate", learning_rate(step, self._job), step)
        figures = ", ".join(f"{key.replace('_', ' ', 1)} {value:.2f}" for key, value in labelled.items())
        left = "" if seconds_left is None else f"; {duration(seconds_left)} left"
        log.info("train %s: step %d/%d, %s%s", self._name, step, self._settings.steps, figures, left)

    def _stop(self, problem: str, remedy: str) -> UserError:
        kept = f"Any earlier checkpoints are in {self._checkpoints.folder}"
        return UserError(f"{problem} while training {self._name}. {remedy}. {kept}")
