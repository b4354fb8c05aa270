"""The pre-norm Transformer. Shapes: N tokens, in R rows of L places; H heads; D the width."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from nmt_simplify.engines.native.batches import Side
from nmt_simplify.engines.native.dropout import Dropout
from nmt_simplify.engines.settings import MAX_POSITIONS, NORM_EPSILON, ModelSettings


def sinusoids(width: int) -> Tensor:
    angles = torch.arange(MAX_POSITIONS)[:, None] / 10_000 ** (torch.arange(0, width, 2) / width)
    return torch.stack([angles.sin(), angles.cos()], dim=-1).flatten(1)


def attention_mask(queries: Side, keys: Side, causal: bool) -> Tensor:
    """Return a mask (R, 1, L, L) that lets a token see only its own sentence. Padding sees all, to stay finite."""
    own = queries.sentences[:, None, :, None]
    visible = (own == keys.sentences[:, None, None, :]) | (own == 0)
    device = visible.device.type
    precision = torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else torch.float32
    return torch.where(visible.tril() if causal else visible, 0.0, -math.inf).to(precision)


class Attention(nn.Module):
    """One residual block of multi-head attention: over its own input, or over the source's `memory`."""

    def __init__(self, settings: ModelSettings) -> None:
        super().__init__()
        self.heads = settings.heads
        self.norm = nn.LayerNorm(settings.width, NORM_EPSILON)
        self.query, self.key, self.value, self.output = (nn.Linear(settings.width, settings.width) for _ in range(4))
        self.weight_dropout = Dropout(settings.attention_dropout)
        self.dropout = Dropout(settings.dropout)

    def forward(self, x: Tensor, side: Side, mask: Tensor, memory: tuple[Tensor, Side] | None = None) -> Tensor:
        normed = self.norm(x)
        seen, seen_side = memory or (normed, side)
        query, key, value = (
            where.to_rows(states).unflatten(-1, (self.heads, -1)).transpose(1, 2)  # (R, H, L, D / H)
            for states, where in (
                (self.query(normed), side),
                (self.key(seen), seen_side),
                (self.value(seen), seen_side),
            )
        )
        if side.places is None:
            rate = self.weight_dropout.rate if self.training else 0.0
            context = functional.scaled_dot_product_attention(query, key, value, mask, rate)
        else:  # on a CPU's short rows, the fused kernel is slower
            scores = torch.add(mask, query @ key.mT, alpha=query.size(-1) ** -0.5)
            context = self.weight_dropout(scores.softmax(-1)) @ value
        update: Tensor = self.dropout(self.output(side.to_tokens(context.transpose(1, 2))))
        return x + update


class FeedForward(nn.Module):
    """The position-wise feed-forward network of a layer."""

    def __init__(self, settings: ModelSettings) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(settings.width, NORM_EPSILON)
        self.expand = nn.Linear(settings.width, settings.feed_forward)
        self.contract = nn.Linear(settings.feed_forward, settings.width)
        self.dropout = Dropout(settings.dropout)

    def forward(self, x: Tensor) -> Tensor:
        update: Tensor = self.dropout(self.dropout.between(self.expand(self.norm(x)), self.contract))
        return x + update


class Layer(nn.Module):
    """One layer of the encoder or the decoder. A decoder's layer also attends to the source."""

    def __init__(self, settings: ModelSettings, reads_source: bool) -> None:
        super().__init__()
        self.self_attention = Attention(settings)
        self.source_attention = Attention(settings) if reads_source else None
        self.feed_forward = FeedForward(settings)

    def forward(
        self, x: Tensor, side: Side, mask: Tensor, memory: tuple[Tensor, Side] | None, memory_mask: Tensor | None
    ) -> Tensor:
        x = self.self_attention(x, side, mask)
        if self.source_attention is not None:
            x = self.source_attention(x, side, memory_mask, memory)
        states: Tensor = self.feed_forward(x)
        return states


class Stack(nn.Module):
    """The encoder or, if it reads the source, the decoder."""

    positions: Tensor

    def __init__(self, settings: ModelSettings, vocabulary_size: int, depth: int, reads_source: bool) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary_size, settings.width)
        self.register_buffer("positions", sinusoids(settings.width), persistent=False)
        self.dropout = Dropout(settings.dropout)
        self.layers = [Layer(settings, reads_source) for _ in range(depth)]
        for number, layer in enumerate(self.layers):
            self.add_module(f"layer_{number}", layer)
        self.norm = nn.LayerNorm(settings.width, NORM_EPSILON)

    def forward(self, side: Side, memory: tuple[Tensor, Side] | None = None) -> Tensor:
        mask = attention_mask(side, side, causal=memory is not None)
        memory_mask = None if memory is None else attention_mask(side, memory[1], causal=False)
        scale = math.sqrt(self.embedding.embedding_dim)
        x = self.dropout(self.embedding(side.ids) * scale + self.positions[side.positions])
        for layer in self.layers:
            x = layer(x, side, mask, memory, memory_mask)
        states: Tensor = self.norm(x)
        return states


class Transformer(nn.Module):
    """The encoder, the decoder and the output layer."""

    def __init__(self, settings: ModelSettings, vocabulary_size: int) -> None:
        super().__init__()
        self.settings = settings
        self.encoder = Stack(settings, vocabulary_size, settings.encoder_layers, reads_source=False)
        self.decoder = Stack(settings, vocabulary_size, settings.decoder_layers, reads_source=True)
        self.generator = nn.Linear(settings.width, vocabulary_size)
        if settings.tie_embeddings:
            self.generator.weight = self.decoder.embedding.weight = self.encoder.embedding.weight
        for parameter in self.parameters():
            if parameter.dim() > 1:
                nn.init.xavier_uniform_(parameter)

    def forward(self, source: Side, target: Side) -> Tensor:
        """Return the decoder's state (N, D) for each target token. `generator` turns states into logits."""
        states: Tensor = self.decoder(target, (self.encoder(source), source))
        return states
