"""A model with its optimiser: one update, one evaluation, and the state that an exact resume needs."""

import math
import time
from collections.abc import Iterable, Sequence

import torch
from torch import Tensor

from nmt_simplify.engines.native.batches import Batch
from nmt_simplify.engines.native.hardware import training_device, training_precision
from nmt_simplify.engines.native.loss import smoothed_cross_entropy
from nmt_simplify.engines.native.transformer import Transformer
from nmt_simplify.engines.settings import EngineSettings, ModelSettings, TrainSettings


def noam_rate(step: int, width: int, settings: TrainSettings) -> float:
    return float(settings.learning_rate * width**-0.5 * min(step**-0.5, step * settings.warmup_steps**-1.5))


def perplexity(surprisal: float, tokens: int) -> float:
    return math.exp(min(surprisal / tokens, 100))


class Learner:
    def __init__(self, model: ModelSettings, vocabulary_size: int, settings: TrainSettings, engine: EngineSettings):
        self.settings = settings
        self.device = training_device(engine)
        self.precision = training_precision(engine, self.device)
        self.model = Transformer(model, vocabulary_size).to(self.device)
        betas = settings.adam_beta1, settings.adam_beta2
        self._optimizer = torch.optim.Adam(self.model.parameters(), betas=betas, eps=1e-9, fused=True)
        self._scaler = torch.amp.GradScaler(self.device.type, enabled=self.precision == torch.float16)

    def update(self, step: int, batches: Sequence[Batch]) -> tuple[Tensor, int]:
        """One step on the mean loss over all the batches' tokens. Returns their summed surprisal and their number."""
        self.model.train()
        tokens = sum(len(batch.labels) for batch in batches)
        total = torch.zeros((), device=self.device)
        for batch in batches:
            loss, surprisal = smoothed_cross_entropy(*self._predict(batch), self.settings.label_smoothing)
            self._scaler.scale(loss / tokens).backward()
            total += surprisal
        if self.settings.max_grad_norm:
            self._scaler.unscale_(self._optimizer)
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), self.settings.max_grad_norm)
        self._optimizer.param_groups[0]["lr"] = noam_rate(step, self.model.settings.width, self.settings)
        self._scaler.step(self._optimizer)
        self._scaler.update()
        self._optimizer.zero_grad()
        return total, tokens

    @torch.no_grad()
    def evaluate(self, batches: Iterable[Batch]) -> dict[str, float]:
        self.model.eval()
        surprisal, correct, tokens = 0.0, 0, 0
        for batch in batches:
            logits, labels = self._predict(batch)
            surprisal += smoothed_cross_entropy(logits, labels, 0)[1].item()
            correct += int((logits.argmax(-1) == labels).sum())
            tokens += len(labels)
        return {"accuracy": 100 * correct / tokens, "perplexity": perplexity(surprisal, tokens)}

    def seconds_per_step(self) -> float:
        """Timed on one small batch of made-up sentences, and scaled up. This changes the weights."""
        ids = torch.randint(1, self.model.generator.out_features, (16, 24))
        for _ in range(2):  # the first pass also allocates
            start = time.perf_counter()
            smoothed_cross_entropy(*self._predict(Batch.of(ids, ids)), 0)[0].backward()
        return (time.perf_counter() - start) * self.settings.batch_tokens * self.settings.accumulate / ids.numel()

    def weights(self) -> dict[str, Tensor]:
        # Unlike state_dict, this names tied weights once, as safetensors requires.
        return {name: parameter.detach() for name, parameter in self.model.named_parameters()}

    def load_weights(self, weights: dict[str, Tensor]) -> None:
        for name, parameter in self.weights().items():
            parameter.copy_(weights[name])

    def state(self) -> dict[str, Tensor]:
        state = self.weights() | {"random/cpu": torch.get_rng_state()}
        if self.device.type == "cuda":
            state["random/cuda"] = torch.cuda.get_rng_state()
        for number, moments in self._optimizer.state_dict()["state"].items():
            state |= {f"adam/{number}/{name}": value for name, value in moments.items()}
        for name, value in self._scaler.state_dict().items():
            state[f"scaler/{name}"] = torch.tensor(value)
        return state

    def load_state(self, state: dict[str, Tensor]) -> None:
        self.load_weights(state)
        torch.set_rng_state(state["random/cpu"])
        if self.device.type == "cuda" and "random/cuda" in state:
            torch.cuda.set_rng_state(state["random/cuda"])
        optimizer, scaler = self._optimizer.state_dict(), self._scaler.state_dict()
        for key, value in state.items():
            match key.split("/"):
                case "adam", number, name:
                    optimizer["state"].setdefault(int(number), {})[name] = value
                case "scaler", name:
                    scaler[name] = value.item()
        self._optimizer.load_state_dict(optimizer)
        self._scaler.load_state_dict(scaler)

    def _predict(self, batch: Batch) -> tuple[Tensor, Tensor]:
        batch = batch.to(self.device)
        with torch.autocast(self.device.type, self.precision, enabled=self.precision != torch.float32):
            states = self.model(batch.source, batch.target).flatten(0, 1).index_select(0, batch.real)
            return self.model.generator(states), batch.labels
