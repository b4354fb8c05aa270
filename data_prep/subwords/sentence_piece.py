"""Byte-pair encoding by sentencepiece, with its own normalisation off and bytes for unseen characters."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from data_prep.errors import UserError

_MODEL = "sentencepiece.model"


class SentencePiece:
    def __init__(self, folder: Path, pieces: Iterable[str] = ()) -> None:
        self._processor = SentencePieceProcessor(model_proto=(folder / _MODEL).read_bytes())

    @classmethod
    def learn(cls, sentences: Iterable[str], size: int, folder: Path) -> tuple[list[str], int]:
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
        return list(self._processor.encode(text, out_type=str))

    def decode(self, pieces: Sequence[str]) -> str:
        return str(self._processor.decode(list(pieces)))
