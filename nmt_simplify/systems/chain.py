"""A system is a chain of steps: the pivot's hops, the zero-shot model, a lexical model, or some of each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from data_prep.errors import check_sentences
from data_prep.limits import check_sentence_length
from data_prep.running_text import put_back, sentence_spans, sentences_at
from nmt_simplify.systems.guard import GuardSettings, problems, simplest_first, unrelated
from nmt_simplify.systems.steps import Step


@dataclass
class Trace:
    """What became of one sentence."""

    source: str
    output: str
    hops: dict[str, str] = field(default_factory=dict)  # each step's output, by the step's name
    flags: list[str] = field(default_factory=list)  # what the guard found
    refused: bool = False  # the guard took none of a step's outputs, and kept an earlier text


class Chain:
    def __init__(self, steps: Sequence[Step], language: str, guard: GuardSettings) -> None:
        self.steps, self.language, self.guard = steps, language, guard

    def simplify(self, sentences: Sequence[str]) -> list[str]:
        return [trace.output for trace in self.trace(sentences)]

    def simplify_text(self, text: str) -> str:
        """Running text, with each sentence replaced where it stands."""
        spans = sentence_spans(text, self.language)
        return put_back(text, spans, self.simplify(sentences_at(text, spans)))

    def trace(self, sentences: Sequence[str], *, lines: Sequence[int] = ()) -> list[Trace]:
        """`lines` are the sentences' numbers in messages; by default they count from 1."""
        check_sentences(sentences)
        lines = lines or range(1, len(sentences) + 1)
        for line, sentence in zip(lines, sentences, strict=True):
            check_sentence_length(sentence, f"Line {line}")
        traces, best = [Trace(one, one) for one in sentences], self.guard.candidates if self.guard.enabled else 1
        for place, step in enumerate(self.steps):
            offers = step.candidates([trace.output for trace in traces], sentences, best, lines)
            for trace, candidates in zip(traces, offers, strict=True):
                chosen = self._choose(place, trace, candidates) if self.guard.enabled else candidates[0]
                trace.hops[step.name] = trace.output = chosen
        return traces

    def _choose(self, place: int, trace: Trace, candidates: Sequence[str]) -> str:
        """Outputs are checked against the first text in their language; if there is none, against the source."""
        step = self.steps[place]
        earlier = [trace.source] * (self.language == step.language)
        earlier += [trace.hops[one.name] for one in self.steps[:place] if one.language == step.language]
        original = (earlier[0], step.language) if earlier else (trace.source, self.language)
        rewrites = bool(earlier) and step.neural

        def faults(candidate: str) -> list[str]:
            found = problems(*original, candidate, step.language)
            return found or (unrelated(earlier[0], candidate, self.guard.min_kept) if rewrites else [])

        for candidate in simplest_first(candidates, *original, self.guard.rank_cost) if rewrites else candidates:
            if not faults(candidate):
                return candidate
        found = "; ".join(faults(candidates[0]))
        trace.flags.append(f"{step.name}{' refused' * bool(earlier)}: {found}")
        trace.refused |= bool(earlier)
        return earlier[-1] if earlier else candidates[0]
