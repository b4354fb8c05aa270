"""A subword model with its numbered pieces, as one folder."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random

from data_prep.io.errors import check_choice, check_range
from data_prep.io.files import read_json, write_json
from data_prep.subwords.bpe import BytePairEncoding
from data_prep.subwords.sentence_piece import SentencePiece

log = logging.getLogger(__name__)

SPECIALS = PAD, UNKNOWN, START, END = "<pad>", "<unk>", "<s>", "</s>"
PAD_ID = SPECIALS.index(PAD)
_VARIANTS = 32
_METHODS: dict[str, type[BytePairEncoding] | type[SentencePiece]] = {
    "subword_nmt": BytePairEncoding,
    "sentencepiece": SentencePiece,
}


@dataclass
class SubwordSettings:
    """The `subword` settings: how text is cut into pieces."""

    method: str
    size: int  # merges for subword-nmt, pieces for sentencepiece
    dropout: float = 0.0
    samples: int = 4  # with dropout: how many times the training text is cut

    def __post_init__(self) -> None:
        check_choice("subword.method", self.method, _METHODS)
        check_range("subword", self, "size samples", 1)
        check_range("subword", self, "dropout", 0, 0.9)


class Vocabulary:
    """Tags and control tokens are pieces that no text encodes to, so a user's text cannot pose as one."""

    def __init__(self, folder: Path) -> None:
        stored = read_json(folder / "vocabulary.json")
        # Each tag, with the pieces that its variety's training text uses.
        self.tags: dict[str, list[str]] = stored["tags"]
        self.controls: list[str] = stored.get("controls", [])
        self.pieces: list[str] = [*SPECIALS, *self.tags, *stored["pieces"], *self.controls]
        self.ids = {piece: number for number, piece in enumerate(self.pieces)}
        model = _METHODS[stored["method"]](folder, stored["pieces"])
        self.encode, self.decode, self._sample = model.encode, model.decode, model.sample

    def sampler(self, dropout: float, generator: Random) -> Callable[[str], list[str]]:
        """Return an encoder with BPE-dropout (Provilkov et al. 2020): it skips each merge with this probability."""
        # A word gets one of a few cuts, so that frequent words are not cut anew each time.
        cut = lru_cache(2**20)(lambda word, variant: self._sample(word, dropout, Random(f"{variant} {word}")))
        return lambda text: [piece for word in text.split() for piece in cut(word, generator.randrange(_VARIANTS))]


def add_controls(folder: Path, pieces: Sequence[str]) -> None:
    """Add control tokens to a vocabulary. They come last, so that every other piece keeps its number."""
    write_json(folder / "vocabulary.json", read_json(folder / "vocabulary.json") | {"controls": list(pieces)})


def learn_vocabulary(
    sentences: Iterable[str],
    tagged: Mapping[str, Iterable[str]],
    settings: SubwordSettings,
    folder: Path,
    name: str = "",
) -> None:
    """Learn a subword model, and store it in the folder.

    `tagged` gives each tag with the sentences of its variety; a model of one direction has none.
    """
    method = _METHODS[settings.method]
    pieces, size = method.learn(sentences, settings.size, folder, name)
    if size < settings.size:
        log.info("subword.size is %d, but the training text allows only %d.", settings.size, size)
    pieces = [piece for piece in pieces if piece not in SPECIALS]
    encode = method(folder, pieces).encode
    tags = {tag: sorted({piece for text in texts for piece in encode(text)}) for tag, texts in tagged.items()}
    write_json(folder / "vocabulary.json", {"method": settings.method, "tags": tags, "pieces": pieces})
