"""The three stages as one simplifier."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import NamedTuple

from data_prep.errors import check_sentences
from nmt_simplify.lexical.candidates import ITSELF, Candidate, CandidateMaker
from nmt_simplify.lexical.lexicons.lexicon import Stack
from nmt_simplify.lexical.ngrams.model import END
from nmt_simplify.lexical.patient_language import PatientLanguage
from nmt_simplify.lexical.rewriting import ends_sentence, rewrite
from nmt_simplify.lexical.search import Choice, beam_search, rival_scores
from nmt_simplify.lexical.settings import Method, Tuned
from nmt_simplify.lexical.terms import Line, Term, TermFinder
from nmt_simplify.lexical.tokens import tokenise

_SHOWN_RIVALS = 5


class Decision(NamedTuple):
    term: Term
    candidates: Sequence[Candidate]
    scores: Sequence[float]  # log10 odds against the search's choice
    chosen: Candidate
    undecided: bool  # left because no sense clearly won

    def __str__(self) -> str:
        if self.chosen.sense != ITSELF:
            outcome = f"-> {self.chosen.text}"
        else:
            outcome = "kept: no sense clearly wins" if self.undecided else "kept"
        ranked = sorted(zip(self.scores, self.candidates, strict=True), key=lambda pair: -pair[0])[:_SHOWN_RIVALS]
        rivals = (f"{'(itself)' if one.sense == ITSELF else one.text} {score:z.2f}" for score, one in ranked)
        return f"{self.candidates[0].text} {outcome}  [{'; '.join(rivals)}]"


@dataclass(frozen=True)
class Resources:
    lang: str
    language: PatientLanguage
    stack: Stack
    method: Method


class BabelFish:
    def __init__(self, resources: Resources, tuned: Tuned) -> None:
        self.resources, self.tuned = resources, tuned
        self._finder = TermFinder(resources.language, resources.stack, resources.method, tuned.threshold)
        self._maker = CandidateMaker(resources.language, resources.method, tuned)

    def simplify(self, sentences: Sequence[str]) -> list[str]:
        check_sentences(sentences)
        return [self.explain(sentence)[0] for sentence in sentences]

    def explain(self, sentence: str) -> tuple[str, list[Decision]]:
        line, decisions = self._read(sentence)
        return self._rewrite(line, decisions, decisions), decisions

    def rewritings(self, sentence: str, most: int) -> list[str]:
        """The output, and then the same with one replacement left out, or two."""
        line, decisions = self._read(sentence)
        changes = [one for one in decisions if one.chosen.sense != ITSELF]
        sizes = [len(changes), *range(len(changes) - 1, max(0, len(changes) - 3), -1)]
        subsets = (subset for size in sizes for subset in combinations(changes, size))
        return [self._rewrite(line, decisions, subset) for subset in islice(subsets, most)]

    def _read(self, sentence: str) -> tuple[Line, list[Decision]]:
        line = Line(sentence, tokenise(sentence))
        offered = [(term, self._maker.candidates(line, term)) for term in self._finder.terms(line)]
        if not (offered := [(term, candidates) for term, candidates in offered if len(candidates) > 1]):
            return line, []
        return line, self._decide(line, offered)

    def _rewrite(self, line: Line, decisions: Sequence[Decision], applied: Sequence[Decision]) -> str:
        if not decisions:
            return line.text
        replacements = [(one.term, one.chosen) for one in applied if one.chosen.sense != ITSELF]
        grammar = self.resources.lang if self.resources.method.agreement else None
        return rewrite(line, replacements, self._in_capitals(line, decisions), grammar)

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
            decisions.append(Decision(term, candidates, scores, candidates[0] if undecided else best, undecided))
        return decisions
