"""Dropout. On a CPU, torch's own spends a fifth of a step on drawing its masks."""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional


class Dropout(nn.Module):
    """Inverted dropout, with cheaper random masks on a CPU."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, x: Tensor) -> Tensor:
        if not self._draws_own_mask(x):
            return functional.dropout(x, self.rate, self.training)
        return x * self._drop_from(x.new_full(x.shape, 1 / (1 - self.rate)))

    def between(self, hidden: Tensor, linear: nn.Linear) -> Tensor:
        """Compute linear(dropout(relu(hidden))). This may overwrite `hidden`."""
        if not self._draws_own_mask(hidden):
            output: Tensor = linear(self(hidden.relu()))
            return output
        # The ReLU's gradient is 0 wherever its input is, so autograd needs neither the mask nor a copy.
        self._drop_from(hidden.detach())
        return functional.linear(hidden.relu_(), linear.weight / (1 - self.rate), linear.bias)

    def _draws_own_mask(self, x: Tensor) -> bool:
        return self.training and self.rate > 0 and x.is_cpu and not torch.compiler.is_compiling()

    def _drop_from(self, x: Tensor) -> Tensor:
        """Zeroes each number with probability `rate`. Only the gaps between those are drawn: they are geometric."""
        expected = self.rate * x.numel()
        enough = int(expected + 8 * math.sqrt(expected)) + 32
        bits = np.random.SFC64(int(torch.randint(2**62, ()))).random_raw(enough // 2)
        uniform = torch.from_numpy(bits.view(np.int32)).float().add_(0.5).abs_().mul_(2**-31)
        places = uniform.log_().div_(math.log1p(-self.rate)).long().add_(1).cumsum_(0).sub_(1)
        x.view(-1).index_fill_(0, places[: int(torch.searchsorted(places, x.numel()))], 0)
        return x
