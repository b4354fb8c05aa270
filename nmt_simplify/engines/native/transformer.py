"""The pre-norm Transformer. Shapes: B sentences, S source and T target positions, H heads, D the width."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from data_prep.subwords.vocabulary import PAD_ID
from nmt_simplify.engines.native.dropout import Dropout
from nmt_simplify.engines.settings import MAX_POSITIONS, ModelSettings

NORM_EPSILON = 1e-6


def sinusoids(width: int) -> Tensor:
    angles = torch.arange(MAX_POSITIONS)[:, None] / 10_000 ** (torch.arange(0, width, 2) / width)
    return torch.stack([angles.sin(), angles.cos()], dim=-1).flatten(1)


class Attention(nn.Module):
    """One residual block of multi-head attention: over its own input, or over `memory`."""

    def __init__(self, settings: ModelSettings) -> None:
        super().__init__()
        self.heads = settings.heads
        self.norm = nn.LayerNorm(settings.width, NORM_EPSILON)
        self.query, self.key, self.value, self.output = (nn.Linear(settings.width, settings.width) for _ in range(4))
        self.weight_dropout = Dropout(settings.attention_dropout)
        self.dropout = Dropout(settings.dropout)

    def forward(self, x: Tensor, visible: Tensor, memory: Tensor | None = None) -> Tensor:
        normed = self.norm(x)
        memory = normed if memory is None else memory
        query, key, value = (
            states.unflatten(-1, (self.heads, -1)).transpose(1, 2)  # (B, H, positions, D / H)
            for states in (self.query(normed), self.key(memory), self.value(memory))
        )
        if x.is_cuda:
            rate = self.weight_dropout.rate if self.training else 0.0
            context = functional.scaled_dot_product_attention(query, key, value, visible, rate)
        else:  # the fused kernel is several times slower on a CPU in bfloat16
            scores = (query @ key.mT / math.sqrt(query.size(-1))).masked_fill(~visible, -math.inf)
            context = self.weight_dropout(scores.softmax(-1)) @ value
        update: Tensor = self.dropout(self.output(context.transpose(1, 2).flatten(2)))
        return x + update


class FeedForward(nn.Module):
    def __init__(self, settings: ModelSettings) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(settings.width, NORM_EPSILON)
        self.expand = nn.Linear(settings.width, settings.feed_forward)
        self.contract = nn.Linear(settings.feed_forward, settings.width)
        self.dropout = Dropout(settings.dropout)

    def forward(self, x: Tensor) -> Tensor:
        update: Tensor = self.dropout(self.contract(self.dropout(self.expand(self.norm(x)).relu())))
        return x + update


class Layer(nn.Module):
    def __init__(self, settings: ModelSettings, reads_source: bool) -> None:
        super().__init__()
        self.self_attention = Attention(settings)
        self.source_attention = Attention(settings) if reads_source else None
        self.feed_forward = FeedForward(settings)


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

    def forward(
        self, ids: Tensor, visible: Tensor, memory: Tensor | None = None, memory_visible: Tensor | None = None
    ) -> Tensor:
        x = self.dropout(self.embedding(ids) * math.sqrt(self.embedding.embedding_dim) + self.positions[: ids.size(1)])
        for layer in self.layers:
            x = layer.self_attention(x, visible)
            if layer.source_attention is not None:
                x = layer.source_attention(x, memory_visible, memory)
            x = layer.feed_forward(x)
        states: Tensor = self.norm(x)
        return states


class Transformer(nn.Module):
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

    def forward(self, source: Tensor, target: Tensor) -> Tensor:
        """Decoder states (B, T, D) for ids (B, S) and (B, T). `generator` turns states into logits."""
        real = (source != PAD_ID)[:, None, None, :]  # (B, 1, 1, S)
        earlier = torch.ones(target.size(1), target.size(1), dtype=torch.bool, device=target.device).tril()
        states: Tensor = self.decoder(target, earlier, self.encoder(source, real), real)
        return states
