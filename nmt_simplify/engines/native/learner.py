"""The native engine's updates and evaluations."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch._dynamo.exc import TorchDynamoException

from data_prep.io.errors import UserError
from data_prep.subwords.vocabulary import PAD_ID, Vocabulary
from nmt_simplify.engines import hardware
from nmt_simplify.engines.examples import Examples, Indices
from nmt_simplify.engines.learner import Tensors
from nmt_simplify.engines.native import process_group
from nmt_simplify.engines.native.batches import Packed, Pass, Unpadded
from nmt_simplify.engines.native.compiling import compiles
from nmt_simplify.engines.native.export import export
from nmt_simplify.engines.native.loss import surprisal_and_gradient
from nmt_simplify.engines.native.transformer import Transformer
from nmt_simplify.engines.optimiser import Optimised, Optimiser
from nmt_simplify.engines.task import Job


class NativeLearner(Optimised):
    """Trains the native Transformer, alone or in a torchrun process group."""

    model: Transformer

    def __init__(self, job: Job) -> None:
        process_group.order("start", job)
        self._job, self._pieces = job, Vocabulary(job.task.vocabulary).pieces
        self._examples, self._dev = Examples(job.examples, "train"), Examples(job.examples, "dev")
        self._device = hardware.training_device(job.engine)
        self._precision = hardware.training_precision(job.engine, job.model.width, self._device)
        torch.manual_seed(job.seed)
        self.model = Transformer(job.model, len(self._pieces)).to(self._device)
        self._optimiser = Optimiser(self.model, job, self._precision)
        self._logit_rows = hardware.logit_rows(len(self._pieces), self._device)
        self._loss = surprisal_and_gradient
        self._compiled = compiles(job.engine, job.train, self._device)
        if self._compiled:
            self._compile()
        if self._device.type == "cpu":
            hardware.keep_freed_memory()
        self._layout, self._dev_layout = self._lay_out(self._examples), self._lay_out(self._dev)
        self._batches: Iterator[Indices] | None = None
        self.parameters = sum(weight.numel() for weight in self.weights().values())
        notes = [self._device.type, str(self._precision).removeprefix("torch.")]
        if self._compiled:
            notes.append("compiled")
        if process_group.size() > 1:
            notes.append(f"{process_group.size()} processes")
        self.hardware = ", ".join(notes)

    def update(self, step: int) -> tuple[Tensor, int]:
        """Make one step on the mean loss over the tokens of `accumulate` batches. Nothing here waits for the GPU."""
        process_group.order("update", step)
        settings, seed = self._job.train, self._job.seed
        if self._batches is None:
            self._batches = self._examples.stream(settings.batch_tokens, seed, skip=(step - 1) * settings.accumulate)
        batches = list(islice(self._batches, settings.accumulate))
        tokens = self._examples.target_tokens(batches)
        # Dropout follows from the step, so resuming needs no random state.
        torch.manual_seed(int(np.random.SeedSequence([seed, step, process_group.rank()]).generate_state(1)[0]))
        self.model.train()
        scale, surprisal = self._optimiser.loss_scale(tokens), torch.zeros((), device=self._device)
        try:
            for one in self._layout.passes([batch[process_group.rank() :: process_group.size()] for batch in batches]):
                surprisal += self._add_gradient(one, scale)
        except TorchDynamoException as error:
            cause = str(error).strip().partition("\n")[0]
            raise UserError(f"torch.compile fails here ({cause}). Set engine.compile=false.") from error
        surprisal = process_group.add_up(self.model.parameters(), surprisal)
        self._optimiser.step(step)
        return surprisal, tokens

    @torch.no_grad()
    @torch.compiler.set_stance("force_eager")  # type: ignore[untyped-decorator]
    def evaluate(self) -> tuple[float, int, int]:
        self.model.eval()
        batches = self._dev.batches(self._job.train.batch_tokens, np.random.default_rng(0))
        surprisal, correct = 0.0, 0
        for one in self._dev_layout.passes(batches):
            for logits, labels in self._logits(self._states(one), one.labels):
                loss = torch.nn.functional.cross_entropy(logits.float(), labels, ignore_index=PAD_ID, reduction="sum")
                surprisal += loss.item()
                correct += int(((logits.argmax(-1) == labels) & (labels != PAD_ID)).sum())
        return surprisal, correct, self._dev.target_tokens(batches)

    def load_state(self, state: Tensors) -> None:
        process_group.order("load_state", state)
        super().load_state(state)

    def export(self, folder: Path) -> dict[str, Any]:
        export(self.model, self._pieces, folder)
        return {}

    def _add_gradient(self, one: Pass, scale: Tensor) -> Tensor:
        """The output layer goes back and forth a part at a time, so that the full logits never exist."""
        states, total = self._states(one), torch.zeros((), device=self._device)
        detached = states.detach().requires_grad_()
        for logits, labels in self._logits(detached, one.labels):
            surprisal, gradient = self._loss(logits.detach(), labels, self._job.train.label_smoothing, scale)
            logits.backward(gradient)
            total += surprisal
        states.backward(detached.grad)
        return total

    def _states(self, one: Pass) -> Tensor:
        with self._autocast():
            states: Tensor = self.model(one.source, one.target)
        return states

    def _logits(self, states: Tensor, labels: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
        for start in range(0, len(labels), self._logit_rows):
            with self._autocast():
                logits = self.model.generator(states[start : start + self._logit_rows])
            yield logits, labels[start : start + self._logit_rows]

    def _autocast(self) -> torch.autocast:
        return torch.autocast(self._device.type, self._precision, enabled=self._precision != torch.float32)

    def _lay_out(self, examples: Examples) -> Packed | Unpadded:
        job, device = self._job, self._device
        tokens = hardware.pass_tokens(job.engine, job.model, device, self._precision)
        if device.type == "cpu" and not self._compiled:
            return Unpadded(examples, tokens, device)
        return Packed(examples, tokens, job.train.batch_tokens * job.train.accumulate // process_group.size(), device)

    def _compile(self) -> None:
        """Layer by layer: all layers of a stack share their code, so a new shape costs two small compilations."""
        torch._dynamo.config.recompile_limit = 64
        # Unless the user asked for compiling, a shape that fails to compile runs as it is.
        torch._dynamo.config.suppress_errors = self._job.engine.compile is None
        for layer in *self.model.encoder.layers, *self.model.decoder.layers:
            layer.compile(dynamic=False)
        self._loss = torch.compile(surprisal_and_gradient)


def follow() -> None:
    """Carry out the orders of process 0. Under torchrun, this is all that the other processes do."""
    for method, argument in process_group.orders():
        if method == "start":
            learner = NativeLearner(argument)
        else:
            getattr(learner, method)(argument)
