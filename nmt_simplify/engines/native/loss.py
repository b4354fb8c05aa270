"""Cross-entropy with label smoothing."""

from typing import Any

import torch
from torch import Tensor


class _SmoothedCrossEntropy(torch.autograd.Function):
    """The gradient is the softmax less the smoothed target. Stating that saves passes over the largest tensor."""

    @staticmethod
    def forward(context: Any, logits: Tensor, targets: Tensor, smoothing: float) -> tuple[Tensor, Tensor]:
        log_probabilities = logits.log_softmax(-1, dtype=torch.float32)
        surprisal = -log_probabilities.gather(1, targets[:, None]).sum()
        context.save_for_backward(log_probabilities, targets)
        context.smoothing = smoothing
        context.mark_non_differentiable(surprisal)
        return (1 - smoothing) * surprisal - smoothing * log_probabilities.sum() / logits.size(1), surprisal

    @staticmethod
    def backward(context: Any, scale: Tensor, _: Tensor) -> tuple[Tensor, None, None]:
        log_probabilities, targets = context.saved_tensors
        gradient = log_probabilities.exp_().sub_(context.smoothing / log_probabilities.size(1))
        gradient[torch.arange(len(targets), device=targets.device), targets] -= 1 - context.smoothing
        return gradient.mul_(scale), None, None


def smoothed_cross_entropy(logits: Tensor, targets: Tensor, smoothing: float) -> tuple[Tensor, Tensor]:
    """The loss and the plain negative log-likelihood, both summed, for logits (tokens, vocabulary)."""
    loss, surprisal = _SmoothedCrossEntropy.apply(logits, targets, smoothing)
    return loss, surprisal
