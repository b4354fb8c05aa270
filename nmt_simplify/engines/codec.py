"""Text as a model's pieces: what frames a sentence for the encoder and the decoder, in training and in use."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Protocol

from data_prep.controls import Controls, control_piece
from data_prep.subwords.vocabulary import END, PAD, START, UNKNOWN, Vocabulary
from nmt_simplify.engines.pretrained_codec import DESCRIPTION, PretrainedCodec
from nmt_simplify.engines.task import Direction


class Codec(Protocol):
    """Turns text into a model's pieces and back, and frames them for the encoder and the decoder."""

    end: str
    unknown: str

    def encode(self, text: str) -> list[str]: ...

    def encode_target(self, text: str) -> list[str]: ...

    def decode(self, pieces: Sequence[str]) -> str: ...

    def ids(self, pieces: Sequence[str]) -> Iterable[int]: ...

    def source(self, pieces: list[str], direction: Direction, controls: Controls) -> list[str]:
        """Return all that the encoder reads."""

    def target(self, pieces: list[str], direction: Direction) -> list[str]:
        """Return the pieces from the decoder's first input to the end."""

    def prefix(self, direction: Direction) -> list[str]:
        """Return what a search is given to start from."""

    def forbidden(self, direction: Direction, target_pieces_only: bool) -> list[str]:
        """Return the pieces that a search may not write."""


def open_codec(folder: Path, tag_position: str | None) -> Codec:
    if (folder / DESCRIPTION).exists():
        return PretrainedCodec(folder, tagged=tag_position is not None)
    return OwnCodec(folder, tag_position)


class OwnCodec:
    """For a vocabulary that was learned here. With `dropout`, each call cuts its text in another way."""

    end, unknown = END, UNKNOWN

    def __init__(self, folder: Path, tag_position: str | None, dropout: float = 0) -> None:
        self._vocabulary, self._tag_position = Vocabulary(folder), tag_position
        self._encode = self._vocabulary.sampler(dropout, Random(0)) if dropout else self._vocabulary.encode

    def encode(self, text: str) -> list[str]:
        return self._encode(text)

    encode_target = encode

    def decode(self, pieces: Sequence[str]) -> str:
        return self._vocabulary.decode([piece for piece in pieces if piece != END])

    def ids(self, pieces: Sequence[str]) -> Iterable[int]:
        return map(self._vocabulary.ids.__getitem__, pieces)

    def source(self, pieces: list[str], direction: Direction, controls: Controls) -> list[str]:
        tag = [direction.tag] if self._tag_position in ("source", "both") else []
        return [*tag, *(control_piece(*control) for control in controls.items()), *pieces, END]

    def target(self, pieces: list[str], direction: Direction) -> list[str]:
        return [*self.prefix(direction), *pieces, END]

    def prefix(self, direction: Direction) -> list[str]:
        return [direction.tag if self._tag_position in ("target", "both") else START]

    def forbidden(self, direction: Direction, target_pieces_only: bool) -> list[str]:
        vocabulary = self._vocabulary
        if target_pieces_only and direction.tag in vocabulary.tags:
            # A zero-shot model drifts into the language that it has always been asked for after this source.
            allowed = {END, *vocabulary.tags[direction.tag]}
            return [piece for piece in vocabulary.pieces if piece not in allowed]
        return [PAD, UNKNOWN, START, *vocabulary.tags, *vocabulary.controls]
