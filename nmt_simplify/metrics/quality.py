"""EASSE's quality estimation features: how the output differs from its source. `copy_rate` is the sixth."""

from collections import Counter

from rapidfuzz.distance import Indel

from data_prep.tokens import count_sentences, tokenize
from nmt_simplify.metrics.metric import SentenceMean, ratio
from nmt_simplify.metrics.segments import Segment


class Quality(SentenceMean):
    """Measures length, sentence splits and edits against the source."""

    names = (
        "compression_ratio",
        "sentence_splits",
        "levenshtein_similarity",
        "additions_proportion",
        "deletions_proportion",
    )
    is_feature = True

    def values(self, segment: Segment) -> list[float]:
        source, output = " ".join(tokenize(segment.source)), " ".join(tokenize(segment.output))
        # EASSE tokenises a second time here.
        before, after = Counter(tokenize(source)), Counter(tokenize(output))
        longest = max(before.total(), after.total())
        return [
            ratio(len(output), len(source)),
            ratio(count_sentences(segment.output), count_sentences(segment.source)),
            Indel.normalized_similarity(source, output),
            ratio((after - before).total(), longest),
            ratio((before - after).total(), longest),
        ]

    def signature(self, reference_count: int) -> str:
        return "case:lc|tok:13a|as:easse-0.2.4"
