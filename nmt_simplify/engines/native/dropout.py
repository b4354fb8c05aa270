import torch
from torch import Tensor, nn


class Dropout(nn.Module):
    """Dropout that, on a CPU, cuts four decisions from each random number: drawing them is most of its cost."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, x: Tensor) -> Tensor:
        if not self.training or self.rate == 0:
            return x
        if x.is_cuda:
            return nn.functional.dropout(x, self.rate)
        draws = torch.empty((x.numel() + 3) // 4, dtype=torch.int64).random_(-(2**63), None)
        uniform = draws.view(torch.int16)[: x.numel()].view(x.shape)
        kept = torch.ge(uniform, round(self.rate * 2**16) - 2**15, out=uniform)
        return x * kept.to(x.dtype).div_(1 - self.rate)
