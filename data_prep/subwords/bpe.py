"""Byte-pair encoding by subword-nmt, made reversible.

A joiner on a piece says that no space stood on that side. A character that training never saw is spelled in bytes.
"""

import io
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from random import Random

from subword_nmt.apply_bpe import BPE

from data_prep.io.files import read_lines, write_lines
from data_prep.subwords.merges import learn_merges
from data_prep.text import tokenise

JOINER = "￭"
_BYTE_PIECES = [f"<0x{byte:02X}>" for byte in range(256)]
_BYTE_OF = {piece: byte for byte, piece in enumerate(_BYTE_PIECES)}
_HEADER = "#version: 0.2"


class BytePairEncoding:
    """Learns and applies subword-nmt's merges, so that decoding gives back the exact text."""

    def __init__(self, folder: Path, pieces: Iterable[str] = ()) -> None:
        codes = list(read_lines(folder / "bpe.codes"))
        # subword-nmt refuses a file without merges; this one can never apply.
        self._merges = BPE(io.StringIO("\n".join(codes if codes[1:] else [_HEADER, "<s> <s>"])), separator=JOINER)
        self._known = set(pieces)
        self._encode_word = lru_cache(maxsize=500_000)(self._known_pieces)

    @classmethod
    def learn(cls, sentences: Iterable[str], size: int, folder: Path, name: str) -> tuple[list[str], int]:
        """Write the model, and return its pieces and the number of merges."""
        words = Counter(word for sentence in sentences for word in sentence.split())
        tokens: Counter[str] = Counter()
        for word, count in words.items():
            for token in tokenise(word):
                tokens[token] += count
        merges = learn_merges(tokens, size, name)
        write_lines(folder / "bpe.codes", [_HEADER, *map(" ".join, merges)])
        model = cls(folder)
        pieces = {piece for word in words for piece in model._merged_pieces(word.replace(JOINER, ""))}
        letters = {letter + end for token in tokens if len(token) > 1 for letter in token for end in ("", JOINER)}
        return [JOINER, *_BYTE_PIECES, *sorted(pieces | letters)], len(merges)

    def encode(self, text: str) -> list[str]:
        return [piece for word in text.split() for piece in self._encode_word(word)]

    def sample(self, word: str, dropout: float, generator: Random) -> list[str]:
        if JOINER in word:
            return self._spell(word)
        # subword-nmt draws from the global generator, and would remember the cut.
        state, cache, self._merges.cache = random.getstate(), self._merges.cache, {}
        random.seed(generator.random())
        pieces = list(self._merged_pieces(word, dropout))
        random.setstate(state)
        self._merges.cache = cache
        return [known for piece in pieces for known in self._split_unknown(piece)]

    def decode(self, pieces: Sequence[str]) -> str:
        text, glued = bytearray(), True
        for piece in pieces:
            byte = _BYTE_OF.get(piece)
            continues_character = byte is not None and 0x80 <= byte < 0xC0
            if not (glued or continues_character or piece.startswith(JOINER)):
                text += b" "
            text += piece.strip(JOINER).encode() if byte is None else bytes([byte])
            glued = piece.endswith(JOINER)
        return text.decode(errors="replace")

    def _merged_pieces(self, word: str, dropout: float = 0) -> Iterator[str]:
        tokens = tokenise(word)
        for place, token in enumerate(tokens):
            if len(token) > 1 or token.isalnum():
                yield from self._merges.segment_tokens([token], dropout)
            else:
                # Marks carry the joiners, so that a word has the same pieces beside a mark as alone.
                yield JOINER * (place > 0) + token + JOINER * (place < len(tokens) - 1)

    def _known_pieces(self, word: str) -> list[str]:
        if JOINER in word:
            return self._spell(word)
        return [known for piece in self._merged_pieces(word) for known in self._split_unknown(piece)]

    def _split_unknown(self, piece: str) -> list[str]:
        if piece in self._known:
            return [piece]
        text, before, after = piece.strip(JOINER), piece.startswith(JOINER), piece.endswith(JOINER)
        if halves := self._merges.bpe_codes_reverse.get(text if after else text + "</w>"):
            left, right = halves[0] + JOINER, halves[1].removesuffix("</w>") + JOINER * after
            return self._split_unknown(left) + self._split_unknown(right)
        return [*([JOINER] if before else []), *self._spell(text), *([JOINER] if after else [])]

    def _spell(self, text: str) -> list[str]:
        pieces = []
        for character in text:
            known = character in self._known and character != JOINER
            pieces += [character] if known else [_BYTE_PIECES[byte] for byte in character.encode()]
            pieces.append(JOINER)
        return pieces[:-1]
