"""The tokens and n-grams that the metrics count. Unicode is not normalised, as in the reference tools."""

from collections import Counter
from collections.abc import Iterable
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


def count_ngrams(sentences: Iterable[str], order: int) -> Counter[Tokens]:
    """Sum the n-gram counts of the sentences; no n-gram spans two of them."""
    return Counter(
        tokens[start : start + order] for tokens in map(tokenize, sentences) for start in range(len(tokens) - order + 1)
    )
