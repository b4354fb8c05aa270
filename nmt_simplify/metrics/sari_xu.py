"""SARI as the script of Xu et al. (2016) computes it: for each sentence, and with precision alone for deletion."""

from collections.abc import Sequence

from data_prep.tokens import NGRAM_ORDERS, count_ngrams, tokenize
from nmt_simplify.metrics.metric import SentenceMean, ratio
from nmt_simplify.metrics.segments import Segment


class SentenceSari(SentenceMean):
    """Computes SARI for each sentence, and takes the mean."""

    names = ("sari_xu",)

    def values(self, segment: Segment) -> list[float]:
        return [100 * _mean([score for order in NGRAM_ORDERS for score in _operations(segment, order)])]

    def signature(self, reference_count: int) -> str:
        return f"nrefs:{reference_count}|case:lc|tok:13a|level:sentence|delete:precision|as:xu-2016"


def _operations(segment: Segment, order: int) -> tuple[float, float, float]:
    source, output, references = (
        count_ngrams(texts, order) for texts in ((segment.source,), (segment.output,), segment.references)
    )
    if order == 1:
        # The script cuts at every space, which makes an empty sentence one empty token.
        source, output, references = source.copy(), output.copy(), references.copy()
        for counts, texts in (source, [segment.source]), (output, [segment.output]), (references, segment.references):
            counts.update(("",) for text in texts if not tokenize(text))

    added, should_add = output.keys() - source.keys(), references.keys() - source.keys()
    add = ratio(2 * len(added & should_add), len(added) + len(should_add))

    scale = len(segment.references)
    keep_precisions, keep_recalls, delete_precisions = [], [], []
    for ngram, count in source.items():
        kept, should_keep = scale * min(count, output[ngram]), min(scale * count, references[ngram])
        if kept:
            keep_precisions.append(min(kept, should_keep) / kept)
        if should_keep:
            keep_recalls.append(min(kept, should_keep) / should_keep)
        if deleted := scale * count - kept:
            delete_precisions.append(max(deleted - references[ngram], 0) / deleted)
    precision, recall = _mean(keep_precisions), _mean(keep_recalls)
    return add, ratio(2 * precision * recall, precision + recall), _mean(delete_precisions)


def _mean(values: Sequence[float]) -> float:
    return ratio(sum(values), len(values))
