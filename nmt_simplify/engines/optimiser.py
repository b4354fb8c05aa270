"""Adam on the job's schedule, with loss scaling for float16, and its state as plain tensors."""

import torch
from torch import Tensor, nn

from nmt_simplify.engines.learner import Tensors, learning_rate
from nmt_simplify.engines.task import Job


class Optimiser:
    """Applies a model's gradients with Adam, at the job's learning rate."""

    def __init__(self, model: nn.Module, job: Job, precision: torch.dtype) -> None:
        self._model, self._job, self._device = model, job, next(model.parameters()).device
        betas = job.train.adam_beta1, job.train.adam_beta2
        self._adam = torch.optim.Adam(model.parameters(), betas=betas, eps=1e-9, fused=True)
        self._scaler = torch.amp.GradScaler(self._device.type, enabled=precision == torch.float16)

    def loss_scale(self, tokens: int) -> Tensor:
        """Return what a token's loss is multiplied by."""
        scale: Tensor = self._scaler.scale(torch.full((), 1 / tokens, device=self._device))
        return scale

    def step(self, step: int) -> None:
        if self._job.train.max_grad_norm:
            self._scaler.unscale_(self._adam)
            torch.nn.utils.clip_grad_norm_(self._model.parameters(), self._job.train.max_grad_norm)
        self._adam.param_groups[0]["lr"] = learning_rate(step, self._job)
        self._scaler.step(self._adam)
        self._scaler.update()
        self._adam.zero_grad()

    def state(self) -> Tensors:
        state = {f"scaler/{name}": torch.tensor(value) for name, value in self._scaler.state_dict().items()}
        for number, moments in self._adam.state_dict()["state"].items():
            state |= {f"adam/{number}/{name}": value for name, value in moments.items()}
        return state

    def load_state(self, state: Tensors) -> None:
        adam, scaler = self._adam.state_dict(), self._scaler.state_dict()
        for key, value in state.items():
            match key.split("/"):
                case "adam", number, name:
                    adam["state"].setdefault(int(number), {})[name] = value
                case "scaler", name:
                    scaler[name] = value.item()
        self._adam.load_state_dict(adam)
        self._scaler.load_state_dict(scaler)


class Optimised:
    """What a learner stores, if its model lives in this process."""

    model: nn.Module
    _optimiser: Optimiser

    def weights(self) -> Tensors:
        # Unlike state_dict, this names tied weights once, as safetensors requires.
        return {name: parameter.detach() for name, parameter in self.model.named_parameters()}

    def load_weights(self, weights: Tensors) -> None:
        for name, parameter in self.weights().items():
            parameter.copy_(weights[name])

    def state(self) -> Tensors:
        return self.weights() | self._optimiser.state()

    def load_state(self, state: Tensors) -> None:
        self.load_weights(state)
        self._optimiser.load_state(state)
