"""The tokens and n-grams that the metrics count. Unicode is not normalised, as in the reference tools."""

from collections import Counter
from functools import lru_cache

from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

NGRAM_ORDERS = (1, 2, 3, 4)

Tokens = tuple[str, ...]

_TOKENIZER = Tokenizer13a()


# Every metric and every baseline reads the same sources and references again.
@lru_cache(maxsize=2**16)
def tokenize(sentence: str) -> Tokens:
    """Lower-case, then split as mteval-v13a does."""
    return tuple(_TOKENIZER(sentence.lower()).split())


@lru_cache(maxsize=64)
def count_ngrams(sentences: tuple[str, ...], order: int) -> Counter[Tokens]:
    """Sum the n-gram counts of the sentences; no n-gram spans two of them. The result is shared: do not change it."""
    return Counter(
        tokens[start : start + order] for tokens in map(tokenize, sentences) for start in range(len(tokens) - order + 1)
    )


def count_sentences(text: str) -> int:
    """Count sentences as EASSE does: an end mark starts a new one unless only a closing quote or bracket follows."""
    tokens = tokenize(text)
    if not tokens:
        return 0
    closes = len(tokens) > 1 and not tokens[-1].strip("\"')]}")
    return 1 + sum(token in (".", "?", "!") for token in tokens[: -2 if closes else -1])
