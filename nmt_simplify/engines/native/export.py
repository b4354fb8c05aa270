"""Puts the Transformer's weights where CTranslate2 expects them."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from nmt_simplify.engines.ctranslate import empty_spec, save_spec
from nmt_simplify.engines.native.transformer import Stack, Transformer


def export(model: Transformer, pieces: list[str], folder: Path) -> None:
    spec = empty_spec(model.settings)
    _set_stack(spec.encoder, spec.encoder.embeddings[0], model.encoder)
    _set_stack(spec.decoder, spec.decoder.embeddings, model.decoder)
    _set_linear(spec.decoder.projection, model.generator)
    save_spec(spec, pieces, folder)


def _set_stack(spec: Any, embedding_spec: Any, stack: Stack) -> None:
    embedding_spec.weight = _array(stack.embedding.weight)
    spec.position_encodings.encodings = _array(stack.positions)
    _set_norm(spec.layer_norm, stack.norm)
    for layer_spec, layer in zip(spec.layer, stack.layers, strict=True):
        own, source = layer.self_attention, layer.source_attention
        _set_norm(layer_spec.self_attention.layer_norm, own.norm)
        _set_linear(layer_spec.self_attention.linear[0], own.query, own.key, own.value)
        _set_linear(layer_spec.self_attention.linear[1], own.output)
        if source is not None:
            _set_norm(layer_spec.attention.layer_norm, source.norm)
            _set_linear(layer_spec.attention.linear[0], source.query)
            _set_linear(layer_spec.attention.linear[1], source.key, source.value)
            _set_linear(layer_spec.attention.linear[2], source.output)
        _set_norm(layer_spec.ffn.layer_norm, layer.feed_forward.norm)
        _set_linear(layer_spec.ffn.linear_0, layer.feed_forward.expand)
        _set_linear(layer_spec.ffn.linear_1, layer.feed_forward.contract)


def _set_linear(spec: Any, *linears: nn.Linear) -> None:
    spec.weight = _array(torch.cat([linear.weight for linear in linears]))
    spec.bias = _array(torch.cat([linear.bias for linear in linears]))


def _set_norm(spec: Any, norm: nn.LayerNorm) -> None:
    spec.gamma, spec.beta = _array(norm.weight), _array(norm.bias)


def _array(tensor: Tensor) -> Any:
    return tensor.detach().cpu().numpy()
