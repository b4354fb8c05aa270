"""Stage 2: each hard word's candidates, with their replacement weights."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from nmt_simplify.lexical.grammar import counted
from nmt_simplify.lexical.lexicons.lexicon import Sense, Wording
from nmt_simplify.lexical.patient_language import PatientLanguage
from nmt_simplify.lexical.settings import Method, Tuned
from nmt_simplify.lexical.terms import Line, Term
from nmt_simplify.lexical.tokens import SLOT, token_keys

ITSELF = -1
_LATER_WORDING = 0.3  # of a curated concept, against the one before it
_LEAST_SHARE = 1e-4
# What stands between a term and its explanation, and its greatest length.
_LINK = r",? ?(?:\( ?|(?:or|is|are|means|of|of(?:te)?wel|zijn|betekent) )(?:(?:an?|the|een|de|het) )?"
_NEARBY = 15


class Candidate(NamedTuple):
    """One wording that could stand in a hard term's place, with its weight."""

    text: str
    sense: int  # its concept's rank from 0, or ITSELF
    ids: tuple[int, ...]
    weight: float  # log10, with the length correction
    wording: Wording | None = None


class CandidateMaker:
    """Turns a hard term's senses into weighted candidates."""

    def __init__(self, language: PatientLanguage, method: Method, tuned: Tuned) -> None:
        self._language, self._method, self._tuned = language, method, tuned
        self._read = lru_cache(maxsize=2**16)(self._read_text)

    def candidates(self, line: Line, term: Term) -> list[Candidate]:
        """Return the term's candidates. The term itself comes first, with the weight of the first concept's atoms."""
        written, senses = line.span(term.first, term.after), term.senses[: self._tuned.k]
        own_weight, others = 1.0, dict[str, Candidate]()
        for rank, (sense, weight) in enumerate(zip(senses, self._weights(senses), strict=True)):
            if not sense.concept.wordings:
                own_weight = max(own_weight, weight)
            for position, (wording, text) in enumerate(self._wordings(line, term, sense)):
                share = _LATER_WORDING**position if sense.layer.curated and self._method.priors else 1
                others.setdefault(text.lower(), self._candidate(text, rank, weight * share, wording))
        others.pop(written.lower(), None)
        if self._method.agreement and (_defined(line, term) or any(_explained(line, term, text) for text in others)):
            others = {}
        return [self._candidate(written, ITSELF, own_weight), *others.values()]

    def _weights(self, senses: Sequence[Sense]) -> Iterator[float]:
        total = max(sum(concept.frequency or 0 for concept, _ in senses), 1)
        for rank, (concept, layer) in enumerate(senses):
            by_rank = self._tuned.r**-rank
            if self._method.priors:
                share = by_rank if concept.frequency is None else max(concept.frequency / total, _LEAST_SHARE)
                yield layer.trust * share
            else:
                yield by_rank

    def _wordings(self, line: Line, term: Term, sense: Sense) -> Iterator[tuple[Wording, str]]:
        written, frequencies = line.span(term.first, term.after), self._language.frequencies
        numbers = [token.text for token in line.tokens[term.first : term.after] if token.kind == "number"]
        for wording in sense.concept.wordings:
            text = wording.text
            if self._method.agreement:
                text = counted(wording, line, term, () if sense.layer.curated else frequencies)
            if SLOT in term.key:
                text = "".join(piece + number for piece, number in zip(text.split(SLOT), [*numbers, ""], strict=True))
            if not sense.layer.curated:
                text = _in_running_text(text)
                if re.search(r"\d", text):  # a new number could be read as a dose
                    continue
                if self._method.simpler_only and not self._simpler(text, written):
                    continue
            yield wording, text

    def _simpler(self, text: str, written: str) -> bool:
        one_word = text.lower().removesuffix("s") == written.lower().removesuffix("s")
        return not one_word and self._read(text)[2] > self._read(written)[2]

    def _candidate(self, text: str, sense: int, weight: float, wording: Wording | None = None) -> Candidate:
        ids, out_of_context, _ = self._read(text)
        return Candidate(
            text, sense, ids, math.log10(weight) - self._method.length_correction * out_of_context, wording
        )

    def _read_text(self, text: str) -> tuple[tuple[int, ...], float, int]:
        """Its ids, its probability out of context, and the frequency of its rarest word."""
        language, words = self._language, token_keys(text)
        ids = tuple(map(language.id, words))
        return ids, language.out_of_context(ids), min(language.frequencies.get(word, 0) for word in words)


def _in_running_text(name: str) -> str:
    """Terminologies capitalise their names. Acronyms and symbols such as `pH` keep their capitals."""
    return re.sub(r"\b[A-Z][a-z]+\b", lambda word: word[0].lower(), name)


def _explained(line: Line, term: Term, text: str) -> bool:
    """`high blood pressure (hypertension)` needs no second explanation."""
    start, end, reach = line.tokens[term.first].start, line.tokens[term.after - 1].end, len(text) + _NEARBY + 1
    before, after = line.text[max(start - reach, 0) : start].lower(), line.text[end : end + reach].lower()
    if text not in before and text not in after:
        return False
    text = re.escape(text)
    return bool(re.search(rf"\b{text}{_LINK}$", before) or re.match(rf"{_LINK}{text}\b", after))


def _defined(line: Line, term: Term) -> bool:
    """Whether it is an acronym in brackets behind the words that it stands for: `atrial fibrillation (AF)`."""
    if (line.key(term.first - 1), line.key(term.after)) != ("(", ")") or not re.fullmatch("[a-z]{2,6}", term.key):
        return False
    before = line.tokens[max(term.first - 2 - len(term.key), 0) : term.first - 1]
    letters = r"\b" + "[^.,;:0-9]*".join(term.key)
    return line.tokens[term.first].text[:2].isupper() and bool(re.search(letters, " ".join(one.key for one in before)))
