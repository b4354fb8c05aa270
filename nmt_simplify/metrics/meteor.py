"""METEOR 1.5 (Denkowski and Lavie, 2014) with its Dutch settings: exact and stem matches, no synonyms or paraphrases.

Other languages use the same settings with their own stemmer.
"""

from collections.abc import Sequence
from importlib.metadata import version
from typing import NamedTuple

from data_prep.tokens import Tokens, tokenize
from nmt_simplify.metrics.meteor_alignment import align
from nmt_simplify.metrics.metric import Counts, Metric
from nmt_simplify.metrics.segments import Segment
from nmt_simplify.metrics.stemming import load_stemmer, snowball_algorithm


class MeteorParameters(NamedTuple):
    """The weights of METEOR's formula."""

    alpha: float  # How far recall outweighs precision
    beta: float  # The curve of the fragmentation penalty
    gamma: float  # The largest fragmentation penalty

    def score(self, precision: float, recall: float, fragmentation: float) -> float:
        f_mean = precision * recall / (self.alpha * precision + (1 - self.alpha) * recall)
        penalty: float = self.gamma * fragmentation**self.beta
        return 100 * f_mean * (1 - penalty)


# The fourth parameter, delta, is 0.5: function words weigh as much as content words, so no list of them is needed.
_DUTCH = MeteorParameters(alpha=0.75, beta=1.4, gamma=0.7)
STEM_WEIGHT = 0.5


class Meteor(Metric):
    """Counts, against the best reference: output length, reference length, exact matches, stem matches, chunks."""

    names = ("meteor",)

    def __init__(self, lang: str) -> None:
        self._algorithm = snowball_algorithm(lang)
        self._stem = load_stemmer(self._algorithm)

    def count(self, segments: Sequence[Segment]) -> list[Counts]:
        return list(map(self._count, segments))

    def _count(self, segment: Segment) -> Counts:
        output = tokenize(segment.output)
        references = dict.fromkeys(map(tokenize, segment.references))  # Distinct, and in order: the first wins a tie.
        return max((self._count_pair(output, reference) for reference in references), key=self.score_counts)

    def _count_pair(self, output: Tokens, reference: Tokens) -> Counts:
        exact_matches, stem_matches, chunks = align(output, reference, self._stem)
        is_complete = chunks == 1 and exact_matches + stem_matches == len(output) == len(reference)
        return [len(output), len(reference), exact_matches, stem_matches, 0 if is_complete else chunks]

    def score_counts(self, totals: Counts) -> list[float]:
        output_length, reference_length, exact_matches, stem_matches, chunks = totals
        matches = exact_matches + stem_matches
        if not matches:
            return [0.0]
        weighted_matches = exact_matches + STEM_WEIGHT * stem_matches
        return [_DUTCH.score(weighted_matches / output_length, weighted_matches / reference_length, chunks / matches)]

    def signature(self, reference_count: int) -> str:
        return (
            f"nrefs:{reference_count}|case:lc|tok:13a|match:exact+stem|stem:{self._algorithm}"
            f"|snowball:{version('snowballstemmer')}|as:meteor-1.5-nl"
        )
