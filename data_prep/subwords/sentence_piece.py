"""Byte-pair encoding by sentencepiece, with its own normalisation off and bytes for unseen characters."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random

from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from data_prep.io.errors import UserError

_MODEL = "sentencepiece.model"
_SPACE = "▁"
_STAND_IN = "\x1f"  # for that mark in a user's text; no normalised text holds it


class SentencePiece:
    """Learns and applies a sentencepiece model."""

    def __init__(self, folder: Path, pieces: Iterable[str] = ()) -> None:
        self._processor = SentencePieceProcessor(model_proto=(folder / _MODEL).read_bytes())

    @classmethod
    def learn(cls, sentences: Iterable[str], size: int, folder: Path, name: str) -> tuple[list[str], int]:
        """Write the model, and return its pieces and their number."""
        try:
            with (folder / _MODEL).open("wb") as stream:
                SentencePieceTrainer.train(
                    sentence_iterator=iter(sentences),
                    model_writer=stream,
                    model_type="bpe",
                    vocab_size=size,
                    hard_vocab_limit=False,
                    byte_fallback=True,
                    normalization_rule_name="identity",
                    bos_id=-1,
                    eos_id=-1,
                    minloglevel=2,
                )
        except (RuntimeError, ValueError) as error:
            raise UserError(
                f"sentencepiece cannot learn {size} pieces. subword.size must exceed 256 bytes plus the corpus's "
                f"characters. ({error})"
            ) from error
        processor = cls(folder)._processor
        pieces = [processor.id_to_piece(number) for number in range(len(processor))]
        return pieces, len(pieces)

    def encode(self, text: str) -> list[str]:
        return list(self._processor.encode(text.replace(_SPACE, _STAND_IN), out_type=str))

    def sample(self, word: str, dropout: float, generator: Random) -> list[str]:
        """Cut the text with BPE-dropout.

        sentencepiece's own sampling takes no generator, so it could not be repeated.
        """
        processor, pieces = self._processor, [_SPACE, *word.replace(_SPACE, _STAND_IN)]
        while True:
            merged = (
                (processor.piece_to_id(one + other), place) for place, (one, other) in enumerate(pairwise(pieces))
            )
            merges = [merge for merge in merged if merge[0] != processor.unk_id() and generator.random() >= dropout]
            if not merges:
                break
            place = min(merges)[1]  # pieces are numbered in the order of their merges
            pieces[place : place + 2] = ["".join(pieces[place : place + 2])]
        return self.encode(word) if processor.unk_id() in processor.piece_to_id(pieces) else pieces

    def decode(self, pieces: Sequence[str]) -> str:
        return str(self._processor.decode(list(pieces))).replace(_STAND_IN, _SPACE)
