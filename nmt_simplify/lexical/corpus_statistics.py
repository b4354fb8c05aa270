"""What Tables 4 and 7 and Figure 5 of Sakakini et al. (2020) say about a parallel corpus."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from nmt_simplify.lexical.patient_language import PatientLanguage
from nmt_simplify.lexical.tokens import Token, term_key, tokenise


def _words(sentences: Iterable[str]) -> list[Token]:
    return [token for sentence in sentences for token in tokenise(sentence) if token.kind != "mark"]


def statistics(sources: Sequence[str], references: Sequence[str], language: PatientLanguage) -> dict[str, float]:
    def keys(sentence: str) -> set[str]:
        return {token.key for token in _words([sentence])}

    def frequency(sentences: Sequence[str]) -> float:
        return fmean([language.frequencies.get(token.key, 0) for token in _words(sentences)] or [0])

    pairs = list(zip(sources, references, strict=True))
    return {
        "instances": len(pairs),
        "words": len(_words(sources)) / len(pairs),
        "novelties": fmean(len(keys(reference) - keys(source)) for source, reference in pairs),
        "unchanged": sum(term_key(source) == term_key(reference) for source, reference in pairs),
        "source_frequency": frequency(sources),
        "reference_frequency": frequency(references),
    }


def hard_words(sources: Sequence[str], language: PatientLanguage, threshold: int) -> Counter[str]:
    return Counter(token.key for token in _words(sources) if language.is_rare(token, threshold))


def hard_percentage(sources: Sequence[str], language: PatientLanguage, threshold: int) -> float:
    return 100 * hard_words(sources, language, threshold).total() / max(len(_words(sources)), 1)
