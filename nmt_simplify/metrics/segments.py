"""Checks the shape of the text to score, because misaligned lists give plausible but wrong numbers."""

import logging
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple
from unicodedata import is_normalized, normalize

from data_prep.io.errors import UserError
from data_prep.io.limits import check_sentence_length
from data_prep.tokens import tokenize

logger = logging.getLogger(__name__)

_SET_BY_SET = "Give references set by set, so that references[k][i] is reference k of sentence i"


class Segment(NamedTuple):
    """One sentence to score: its source, an output, and its references."""

    source: str
    output: str
    references: tuple[str, ...]


def build_segments(
    sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]]
) -> list[Segment]:
    """Join each source with its output and references. `references[k][i]` is reference k of sentence i."""
    sources = _sentence_list(sources, "sources")
    outputs = _output_list(outputs, len(sources))
    if not sources:
        raise UserError("There are no sentences to score. Give at least one source with its output and reference.")
    reference_sets = _reference_sets(references, len(sources))
    if _look_transposed(sources, reference_sets):
        logger.warning("The references fit the sources far better when read sentence by sentence. %s.", _SET_BY_SET)
    return list(map(Segment, sources, outputs, zip(*reference_sets, strict=True)))


def with_outputs(segments: Sequence[Segment], outputs: Sequence[str]) -> list[Segment]:
    pairs = zip(segments, _output_list(outputs, len(segments)), strict=True)
    return [segment._replace(output=output) for segment, output in pairs]


def mixes_unicode_forms(segment: Segment) -> bool:
    """Return whether one word stands in two forms that look alike, which the metrics count as two words."""
    text = " ".join((segment.source, segment.output, *segment.references))
    words = set() if is_normalized("NFC", text) else set(tokenize(text))
    return len({normalize("NFC", word) for word in words}) < len(words)


def _output_list(outputs: Iterable[str], sentence_count: int) -> list[str]:
    listed = _sentence_list(outputs, "outputs")
    if len(listed) != sentence_count:
        raise UserError(
            f"The number of outputs ({len(listed)}) differs from the number of sources ({sentence_count}). "
            "Give one output for each source, in the same order; an empty output counts as one."
        )
    return listed


def _is_ordered_collection(value: object) -> bool:
    # Not a test for Sequence, which would turn away NumPy arrays and pandas columns.
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Set | Mapping)


def _sentence_list(sentences: Iterable[str], name: str) -> list[str]:
    if not _is_ordered_collection(sentences):
        raise UserError(
            f"{name} must be a list of sentences, not {type(sentences).__name__}. Put even a single sentence in a list."
        )
    listed = list(sentences)
    for index, sentence in enumerate(listed):
        if not isinstance(sentence, str):
            raise UserError(f"{name}[{index}] is {type(sentence).__name__}. Give each sentence as one string.")
        check_sentence_length(sentence, f"Sentence {index + 1} of the {name}")
    return listed


def _reference_sets(references: Iterable[Iterable[str]], sentence_count: int) -> list[list[str]]:
    if not _is_ordered_collection(references):
        raise UserError(f"references must be a list of lists, not {type(references).__name__}. {_SET_BY_SET}.")
    given = list(references)
    if not given:
        raise UserError("There are no references. Give at least one reference set, with a sentence for each source.")
    if any(isinstance(reference_set, str) for reference_set in given):
        raise UserError(f"references holds strings where lists belong. {_SET_BY_SET}; for one set, pass [references].")
    sets = [_sentence_list(reference_set, f"references[{index}]") for index, reference_set in enumerate(given)]
    for index, reference_set in enumerate(sets):
        if len(reference_set) == sentence_count:
            continue
        problem = (
            f"The number of sentences in reference set {index + 1} of {len(sets)} ({len(reference_set)}) "
            f"differs from the number of sources ({sentence_count})."
        )
        if len(sets) == sentence_count and all(len(other) != sentence_count for other in sets):
            raise UserError(f"{problem} The references seem to be given sentence by sentence. {_SET_BY_SET}.")
        raise UserError(f"{problem} Give every reference set one sentence for each source, in the same order.")
    return sets


def _look_transposed(sources: Sequence[str], reference_sets: Sequence[Sequence[str]]) -> bool:
    """With as many sets as sentences both layouts have the same shape, and only the words can tell them apart."""
    if len(reference_sets) != len(sources):
        return False
    source_words = [set(tokenize(source)) for source in sources]
    shared_as_given = shared_if_transposed = 0
    for row, reference_set in enumerate(reference_sets):
        for column, reference in enumerate(reference_set):
            if row != column:
                shared_as_given += len(source_words[column].intersection(tokenize(reference)))
                shared_if_transposed += len(source_words[row].intersection(tokenize(reference)))
    return shared_if_transposed > 2 * shared_as_given
