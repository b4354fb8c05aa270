"""The three stages as one simplifier."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import NamedTuple

from data_prep.io.errors import check_sentences
from nmt_simplify.lexical.candidates import ITSELF, Candidate, CandidateMaker
from nmt_simplify.lexical.lexicons.lexicon import Stack
from nmt_simplify.lexical.ngrams.model import END
from nmt_simplify.lexical.patient_language import PatientLanguage
from nmt_simplify.lexical.rewriting import Splice, ends_sentence, replacement_edits, splice
from nmt_simplify.lexical.search import Choice, beam_search, rival_scores
from nmt_simplify.lexical.settings import Method, Tuned
from nmt_simplify.lexical.terms import Line, Term, TermFinder
from nmt_simplify.lexical.tokens import tokenise

_MOST_LEFT_OUT = 2


class Decision(NamedTuple):
    """The wording that was chosen for one hard term, which stands from `start` to `end` in its line."""

    term: Term
    start: int
    end: int
    candidates: Sequence[Candidate]  # the term itself comes first
    scores: Sequence[float]  # log10 odds against the search's choice
    chosen: Candidate
    undecided: bool  # left because no sense clearly won

    @property
    def replaces(self) -> bool:
        return self.chosen.sense != ITSELF


class Rewriting(NamedTuple):
    """One version of a line, with the edits that make it."""

    text: str
    edits: list[Splice]
    left_out: set[int]  # the places, among the line's decisions, of the replacements that it does not make


@dataclass(frozen=True)
class Resources:
    """All that a lexical model is made of, apart from its tuned setting."""

    lang: str
    language: PatientLanguage
    stack: Stack
    method: Method


class BabelFish:
    """Finds the hard terms of a sentence, and replaces each with the wording that best fits its context."""

    def __init__(self, resources: Resources, tuned: Tuned) -> None:
        self.resources, self.tuned = resources, tuned
        self._finder = TermFinder(resources.language, resources.stack, resources.method, tuned.threshold)
        self._maker = CandidateMaker(resources.language, resources.method, tuned)

    def simplify(self, sentences: Sequence[str]) -> list[str]:
        """Return each sentence with its hard terms replaced."""
        check_sentences(sentences)
        return [self.explain(sentence)[0] for sentence in sentences]

    def explain(self, sentence: str) -> tuple[str, list[Decision]]:
        """Return the output, and the decision on each hard term."""
        decisions, (rewriting,) = self.rewritings(sentence, 1)
        return rewriting.text, decisions

    def rewritings(self, sentence: str, most: int) -> tuple[list[Decision], list[Rewriting]]:
        """Return the decisions, with the output and then the same with one replacement left out, or two."""
        line, decisions = self._read(sentence)
        replacing = [place for place, decision in enumerate(decisions) if decision.replaces]
        fewer = range(len(replacing) - 1, max(0, len(replacing) - _MOST_LEFT_OUT - 1), -1)
        subsets = (subset for size in (len(replacing), *fewer) for subset in combinations(replacing, size))
        rewritings = []
        for subset in islice(subsets, most):
            edits = self._edits(line, decisions, [decisions[place] for place in subset])
            rewritings.append(Rewriting(splice(sentence, edits), edits, set(replacing) - set(subset)))
        return decisions, rewritings

    def _read(self, sentence: str) -> tuple[Line, list[Decision]]:
        line = Line(sentence, tokenise(sentence))
        offered = [(term, self._maker.candidates(line, term)) for term in self._finder.terms(line)]
        if not (offered := [(term, candidates) for term, candidates in offered if len(candidates) > 1]):
            return line, []
        return line, self._decide(line, offered)

    def _edits(self, line: Line, decisions: Sequence[Decision], applied: Sequence[Decision]) -> list[Splice]:
        if not applied:
            return []
        replacements = [(decision.term, decision.chosen) for decision in applied]
        grammar = self.resources.lang if self.resources.method.agreement else None
        return replacement_edits(line, replacements, self._in_capitals(line, decisions), grammar)

    def _in_capitals(self, line: Line, decisions: Sequence[Decision]) -> set[int]:
        """The places of ordinary words in capitals: `TAKE 1 TAB` has one, and `PO BID` only has acronyms."""
        language = self.resources.language
        in_terms = {place for one in decisions for place in range(one.term.first, one.term.after)}
        return {
            place
            for place, token in enumerate(line.tokens)
            if token.in_capitals and place not in in_terms
            if token.key in language.frequencies or token.key in language.drugs
        }

    def _decide(self, line: Line, offered: Sequence[tuple[Term, Sequence[Candidate]]]) -> list[Decision]:
        language, method = self.resources.language, self.resources.method
        model, ids = language.ngrams, [*(language.id(token.key) for token in line.tokens), END]
        starts = [*(term.first for term, _ in offered), len(ids)]
        choices = []
        for (term, candidates), following in zip(offered, starts[1:], strict=True):
            full_stop = line.key(term.after - 1) == "." and ends_sentence(line, term.after)
            choices.append(Choice(candidates, model.abridged(ids[term.after - full_stop : following])))
        start = model.extend(model.start, model.abridged(ids[: starts[0]]))[1]
        chosen = beam_search(model, start, choices, method.beam_size)
        decisions = []
        for (term, candidates), place, scores in zip(
            offered, chosen, rival_scores(model, start, choices, chosen), strict=True
        ):
            best = candidates[place]
            rival = max(score for score, other in zip(scores, candidates, strict=True) if other.sense != best.sense)
            undecided = best.sense != ITSELF and method.margin > 1 and -rival < math.log10(method.margin)
            span = line.tokens[term.first].start, line.tokens[term.after - 1].end
            decisions.append(Decision(term, *span, candidates, scores, candidates[0] if undecided else best, undecided))
        return decisions
