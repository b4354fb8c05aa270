"""Chooses among a step's outputs, and says what is wrong if none will do."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from data_prep.errors import check_range
from data_prep.mixing import overlap
from data_prep.rarity import has_frequencies, rarities


@dataclass
class GuardSettings:
    enabled: bool = True
    candidates: int = 6
    rank_cost: float = 0.2  # how much simpler an output must be to move up one place
    min_kept: float = 0.1  # of the source's letters, in a neural output within a language

    def __post_init__(self) -> None:
        check_range("guard", self, "candidates", 1, 100)
        check_range("guard", self, "rank_cost", 0)
        check_range("guard", self, "min_kept", 0, 1)


def problems(source: str, source_language: str, output: str, language: str) -> list[str]:
    if (source, source_language) == (output, language):
        return []
    from nmt_simplify.metrics.faithfulness.checks import Faithfulness

    return list(Faithfulness(source_language, language).problems(source, output).values())


def unrelated(source: str, output: str, min_kept: float) -> list[str]:
    """The rules pass any sentence if the source has no number or negation, and a weak model writes just any."""
    lost = any(map(str.isalnum, source)) and overlap(output, source) < min_kept
    return ["next to none of the source's words are left"] * lost


def simplest_first(candidates: Sequence[str], source: str, language: str, rank_cost: float) -> list[str]:
    """`candidates` come in the model's order, which counts too: the simplest is often the one that says least."""
    before = _difficulty(source, language) or 1
    costs = (_difficulty(text, language) / before + rank_cost * rank for rank, text in enumerate(candidates))
    return [text for _, text in sorted(zip(costs, candidates, strict=True), key=lambda pair: pair[0])]


def _difficulty(text: str, language: str) -> float:
    """The words' mean rarity, which dropping a clause does not lower by itself, raised a little for long sentences."""
    from nmt_simplify.metrics.tokens import count_sentences

    words = rarities(text, language) if has_frequencies(language) else list(map(float, map(len, text.split())))
    return fmean(words) * float((len(words) / max(1, count_sentences(text))) ** 0.1) if words else 0
