"""Adam on the Noam schedule, with loss scaling for float16, and its state as plain tensors."""

import torch
from torch import Tensor

from nmt_simplify.engines.learner import Tensors, noam_rate
from nmt_simplify.engines.native.transformer import Transformer
from nmt_simplify.engines.settings import TrainSettings


class Optimiser:
    def __init__(self, model: Transformer, settings: TrainSettings, precision: torch.dtype) -> None:
        self._model, self._settings, self._device = model, settings, model.generator.weight.device
        betas = settings.adam_beta1, settings.adam_beta2
        self._adam = torch.optim.Adam(model.parameters(), betas=betas, eps=1e-9, fused=True)
        self._scaler = torch.amp.GradScaler(self._device.type, enabled=precision == torch.float16)

    def loss_scale(self, tokens: int) -> Tensor:
        """What a token's loss is multiplied by."""
        scale: Tensor = self._scaler.scale(torch.full((), 1 / tokens, device=self._device))
        return scale

    def step(self, step: int) -> None:
        if self._settings.max_grad_norm:
            self._scaler.unscale_(self._adam)
            torch.nn.utils.clip_grad_norm_(self._model.parameters(), self._settings.max_grad_norm)
        self._adam.param_groups[0]["lr"] = noam_rate(step, self._model.settings.width, self._settings)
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
