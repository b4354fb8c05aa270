"""OpenNMT-py 3.5.1 mixes up a batch's sentences in its copy attention. These put each back with its own source."""

from typing import Any

import onmt.utils.loss
from onmt.modules.copy_generator import collapse_copy_scores
from torch import Tensor


def mend_training(model: Any) -> None:
    model.generator.register_forward_pre_hook(_attention_by_sentence)
    onmt.utils.loss.collapse_copy_scores = _collapse_by_sentence


def unfinished_part(batch: dict[str, Any], places: Tensor) -> dict[str, Any]:
    """Return the part of the batch that is still being searched.

    The search drops finished sentences from its scores, but not from the batch whose words it copies.
    """
    return batch | {"src_ex_vocab": [batch["src_ex_vocab"][place] for place in places.tolist()]}


def _attention_by_sentence(_: Any, arguments: tuple[Tensor, Tensor, Tensor]) -> tuple[Tensor, Tensor, Tensor]:
    """The states come sentence by sentence and the attention position by position: each got another's copy gate."""
    states, attention, source_map = arguments
    sentences, source_length, _ = source_map.shape
    attention = attention.view(-1, sentences, source_length).transpose(0, 1).flatten(0, 1)
    return states, attention, source_map.repeat_interleave(len(states) // sentences, dim=0)


def _collapse_by_sentence(scores: Tensor, batch: dict[str, Any], vocabulary: Any) -> Any:
    """The same confusion, in the accuracy."""
    return collapse_copy_scores(scores.view(scores.size(1), scores.size(0), -1), batch, vocabulary, batch_dim=0)
