"""Cross-entropy with label smoothing."""

import torch
from torch import Tensor

from data_prep.subwords.vocabulary import PAD_ID


def surprisal_and_gradient(logits: Tensor, labels: Tensor, smoothing: float, scale: Tensor) -> tuple[Tensor, Tensor]:
    """Return the labels' summed negative log-likelihood, and the gradient of `scale` times the summed smoothed loss.

    That gradient is the softmax less the smoothed label. Stating it saves most passes over the largest tensor.
    """
    real = (labels != PAD_ID)[:, None]
    probabilities = logits.softmax(-1, dtype=torch.float32)
    surprisal = -(probabilities.gather(1, labels[:, None]).clamp_min(1e-37).log() * real).sum()
    gradient = probabilities.sub_(smoothing / logits.size(1)).mul_(scale * real)
    gradient.scatter_add_(1, labels[:, None], (smoothing - 1) * scale * real)
    return surprisal, gradient.to(logits.dtype)
