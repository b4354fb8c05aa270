"""How much of a pretrained model's input fits on a card. Architectures differ, so it is measured on trial passes."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

_BYTES_PER_WEIGHT = 16  # the weight, its gradient and Adam's two moments, in float32


def sentences_that_fit(model: nn.Module, trial_loss: Callable[[int], Tensor], memory: int) -> int:
    """Return how many sentences fill half of the `memory` that the weights leave.

    `trial_loss` runs a given number of them.
    """
    # The difference leaves out what does not grow with the input, such as the weights.
    per_sentence = _kept_bytes(trial_loss, 3) - _kept_bytes(trial_loss, 2)
    left = memory - _BYTES_PER_WEIGHT * sum(weight.numel() for weight in model.parameters())
    return max(1, left // 2 // per_sentence)


def _kept_bytes(trial_loss: Callable[[int], Tensor], sentences: int) -> int:
    """The size of all that a pass keeps for its backward pass."""
    kept: set[torch.UntypedStorage] = set()

    def note(tensor: Tensor) -> None:
        kept.add(tensor.untyped_storage())

    with torch.autograd.graph.saved_tensors_hooks(note, lambda _: torch.empty(0)):
        trial_loss(sentences)
    return sum(storage.nbytes() for storage in kept)
