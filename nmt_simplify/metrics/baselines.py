"""Systems that simplify nothing. A real system's scores mean little until they are set beside these."""

from collections.abc import Callable, Sequence

TRUNCATE_KEPT_PERCENT = 80


def copy(sentences: Sequence[str]) -> list[str]:
    return list(sentences)


def truncate(sentences: Sequence[str]) -> list[str]:
    """Keep the first 80% of each sentence's words, rounded down, but never none of them."""
    return [" ".join(words[: max(1, len(words) * TRUNCATE_KEPT_PERCENT // 100)]) for words in map(str.split, sentences)]


def unrelated(sentences: Sequence[str]) -> list[str]:
    """Return the sentence from half-way round the set, since neighbours may share a topic."""
    middle = len(sentences) // 2
    return [*sentences[middle:], *sentences[:middle]]


BASELINES: dict[str, Callable[[Sequence[str]], list[str]]] = {"copy": copy, "truncate": truncate}
