"""Fine-tunes a pretrained model."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from nmt_simplify.engines import hardware
from nmt_simplify.engines.examples import SOURCE, TARGET, Examples, Indices
from nmt_simplify.engines.hub import convert, load_model, load_tokenizer
from nmt_simplify.engines.optimiser import Optimised, Optimiser
from nmt_simplify.engines.pretrained.memory import sentences_that_fit
from nmt_simplify.engines.task import Job

_NO_LABEL = -100


class PretrainedLearner(Optimised):
    """Fine-tunes a transformers model, and exports it for CTranslate2."""

    def __init__(self, job: Job) -> None:
        self._job, self._device = job, hardware.training_device(job.engine)
        self._examples, self._dev = Examples(job.examples, "train"), Examples(job.examples, "dev")
        self.model: Any = load_model(job.engine.model, job.model.dropout).to(self._device)
        self._precision = hardware.training_precision(job.engine, self.model.config.hidden_size, self._device)
        if self._precision == torch.float16 and job.engine.precision == "auto":
            self._precision = torch.float32  # T5 overflows in float16
        self._pass_tokens = job.engine.pass_tokens or self._tokens_that_fit()
        self._optimiser = Optimiser(self.model, job, self._precision)
        if self._device.type == "cpu":
            hardware.keep_freed_memory()
        self._batches: Iterator[Indices] | None = None
        self.parameters = sum(weight.numel() for weight in self.weights().values())
        self.hardware = f"{job.engine.model}, {self._device.type}, {str(self._precision).removeprefix('torch.')}"

    def update(self, step: int) -> tuple[Tensor, int]:
        settings, seed = self._job.train, self._job.seed
        if self._batches is None:
            self._batches = self._examples.stream(settings.batch_tokens, seed, skip=(step - 1) * settings.accumulate)
        batches = list(islice(self._batches, settings.accumulate))
        tokens = self._examples.target_tokens(batches)
        torch.manual_seed(int(np.random.SeedSequence([seed, step]).generate_state(1)[0]))
        self.model.train()
        scale, surprisal = self._optimiser.loss_scale(tokens), torch.zeros((), device=self._device)
        for logits, labels in self._logits(self._examples, batches):
            loss = cross_entropy(logits, labels, reduction="sum", label_smoothing=settings.label_smoothing)
            (loss * scale).backward()
            smoothed = settings.label_smoothing > 0
            surprisal += cross_entropy(logits.detach(), labels, reduction="sum") if smoothed else loss.detach()
        if self.model.config.model_type == "marian":
            # Its decoder starts from the padding's embedding, which CTranslate2 takes to be zero.
            self.model.get_decoder().embed_tokens.weight.grad[self.model.config.decoder_start_token_id] = 0
        self._optimiser.step(step)
        return surprisal, tokens

    @torch.no_grad()
    def evaluate(self) -> tuple[float, int, int]:
        self.model.eval()
        batches = self._dev.batches(self._job.train.batch_tokens, np.random.default_rng(0))
        surprisal, correct = 0.0, 0
        for logits, labels in self._logits(self._dev, batches):
            surprisal += cross_entropy(logits, labels, reduction="sum").item()
            correct += int((logits.argmax(-1) == labels).sum())
        return surprisal, correct, self._dev.target_tokens(batches)

    def export(self, folder: Path) -> dict[str, Any]:
        with TemporaryDirectory(dir=folder) as saved:
            self.model.save_pretrained(saved)
            load_tokenizer(self._job.task.vocabulary).save_pretrained(saved)
            convert(saved, folder)
        return {}

    def _logits(self, examples: Examples, batches: Sequence[Indices]) -> Iterator[tuple[Tensor, Tensor]]:
        """(N, vocabulary) and (N,), for each pass."""
        for batch in batches:
            padded_tokens = len(batch) * examples.lengths[batch].max()
            parts = max(1, min(len(batch), math.ceil(padded_tokens / self._pass_tokens)))
            for pairs in np.array_split(batch, parts):
                source, target, labels = (
                    self._padded([examples.side(pair, side, shift) for pair in pairs])
                    for side, shift in ((SOURCE, 0), (TARGET, 0), (TARGET, 1))
                )
                yield self._forward(source, target), labels.flatten()

    def _forward(self, source: Tensor, target: Tensor) -> Tensor:
        pad = self.model.config.pad_token_id
        with torch.autocast(self._device.type, self._precision, enabled=self._precision != torch.float32):
            logits: Tensor = self.model(
                input_ids=source.where(source != _NO_LABEL, pad),
                attention_mask=source != _NO_LABEL,
                decoder_input_ids=target.where(target != _NO_LABEL, pad),
                use_cache=False,
            ).logits
        return logits.flatten(0, 1).float()

    def _tokens_that_fit(self) -> float:
        """How many tokens go through the model at once. On a CPU that is a whole batch."""
        if self._device.type == "cpu":
            return math.inf
        longest = int(self._examples.lengths.max())

        def trial_loss(sentences: int) -> Tensor:
            ids = torch.ones(sentences, longest, dtype=torch.long, device=self._device)
            return cross_entropy(self._forward(ids, ids), ids.flatten())

        self.model.train()
        memory = torch.cuda.get_device_properties(self._device).total_memory
        return longest * sentences_that_fit(self.model, trial_loss, memory)

    def _padded(self, rows: list[list[int]]) -> Tensor:
        return pad_sequence(list(map(torch.tensor, rows)), batch_first=True, padding_value=_NO_LABEL).to(self._device)
