"""Tokens that remember their place in the line, so that untouched text can be copied out as it came."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

SLOT = "_"  # in a lexicon's term: any number
DIGIT, WITHIN_NUMBER = r"[\d¼½¾]", "[.,:/–-]"
_LETTER = r"(?:[^\W\d_¼½¾²³¹⁰-⁹₀-₉]|[\u0300-\u036f])"
_TOKEN = re.compile(
    r"(?P<address>(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]*\w)"
    rf"|(?P<number>(?:{DIGIT}+|(?<![\w.])\.\d+)(?:{WITHIN_NUMBER}{DIGIT}+)*)"
    rf"|(?P<word>(?:{_LETTER}\.)+{_LETTER}(?!{_LETTER})|{_LETTER}+(?:['’-]{_LETTER}+)*)"
    r"|(?P<mark>\S)"
)
_PLAIN_WORDS = re.compile("[a-z]+(?: [a-z]+)*")  # most terms, which are their own key


class Token(NamedTuple):
    """A word, number or mark, with its place in the line and its key for look-up."""

    text: str
    start: int
    end: int
    kind: str  # word, number, mark or address
    key: str  # the normalised text

    @property
    def in_capitals(self) -> bool:
        return len(self.text) > 1 and self.text.isupper()


@lru_cache(maxsize=2**16)
def _key(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold()).replace("’", "'")


def tokenise(line: str) -> list[Token]:
    return [Token(text := one[0], *one.span(), one.lastgroup or "", _key(text)) for one in _TOKEN.finditer(line)]


def token_keys(line: str) -> list[str]:
    return [_key(found[0]) for found in _TOKEN.finditer(line)]


def exact_key(tokens: Sequence[Token]) -> str:
    """Return what a term is looked up by. Letter case, spacing and hyphens make no difference."""
    return " ".join(one.key.replace("-", " ") if one.kind == "word" else one.key for one in tokens).replace(" - ", " ")


def term_key(term: str) -> str:
    return term if _PLAIN_WORDS.fullmatch(term) else exact_key(tokenise(term))


def shorthand_key(tokens: Sequence[Token]) -> str:
    """Return a looser key, which reads `b.i.d.` as `bid`, `non-tender` as `nontender`, and `q.4-6h` as `q _ h`."""
    dotted = "." in tokens[0].key or (tokens[0].key == "q" and len(tokens) > 2)
    return " ".join(
        SLOT if token.kind == "number" else token.key.replace(".", "").replace("-", "") or token.key
        for before, token in zip([None, *tokens], tokens, strict=False)
        if not (dotted and token.key == "." and before and (len(before.key) == 1 or "." in before.key))
    )
