"""Follows each sentence through a system's hops, to find where its meaning was lost."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from nmt_simplify.metrics.faithfulness.checks import Faithfulness
from nmt_simplify.metrics.meaning import Meaning
from nmt_simplify.pipeline.outputs import Outputs

# On the Dutch medical dev set, this parts references from unrelated sentences with about 5% of each misplaced.
LEAST_SIMILARITY = 45


class Step(NamedTuple):
    """One hop's output, set against the system's source."""

    variety: str
    text: str
    problems: dict[str, str]
    meaning: float | None


def trace(texts: Outputs, source_lang: str, languages: Mapping[str, str], meaning: Meaning | None) -> list[list[Step]]:
    """Each sentence's steps."""

    def steps(variety: str, outputs: Sequence[str]) -> Iterator[Step]:
        checks = Faithfulness(source_lang, languages.get(variety, source_lang))
        similarities = meaning.similarities(texts.sources, outputs) if meaning else [None] * len(outputs)
        for source, output, similarity in zip(texts.sources, outputs, similarities, strict=True):
            problems = checks.problems(source, output)
            if similarity is not None and similarity < LEAST_SIMILARITY:
                problems["meaning"] = f"meaning similarity under {LEAST_SIMILARITY}"
            if 2 * len(output.split()) < len(source.split()):
                problems["length"] = "under half of the words left"
            yield Step(variety, output, problems, similarity)

    return list(map(list, zip(*(steps(*hop) for hop in texts.hops.items()), strict=True)))


def lost_at(steps: Sequence[Step]) -> int | None:
    """The hop, from 1, from which on every output has a problem. A problem that a later hop mends does not count."""
    failing = len(list(takewhile(lambda step: step.problems, reversed(steps))))
    return len(steps) - failing + 1 if failing else None
