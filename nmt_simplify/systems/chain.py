"""A system is a chain of steps. Runs and `load` both assemble it here, from the system's description."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from data_prep.io.errors import check_sentences
from data_prep.io.limits import check_sentence_length
from nmt_simplify.checks.settings import GuardSettings
from nmt_simplify.documents.running_text import put_back, sentence_spans, sentences_at
from nmt_simplify.steps.edits import edits_between
from nmt_simplify.steps.spec import StepSpec, Store
from nmt_simplify.steps.step import Candidate, Step
from nmt_simplify.systems.guard import Verdict, judge
from nmt_simplify.systems.trace import StepTrace, Trace

log = logging.getLogger(__name__)


class Chain:
    """A system that is ready for use. Each step reads the output of the one before, as the guard chose it."""

    def __init__(self, steps: Sequence[Step], language: str, guard: GuardSettings, quiet: bool = False) -> None:
        """`language` is that of the input. A `quiet` chain keeps its steps' warnings out of the log."""
        self.steps, self.language, self.guard, self._quiet = list(steps), language, guard, quiet

    def simplify(self, sentences: Sequence[str]) -> list[str]:
        """Return one output for each sentence."""
        return [trace.output for trace in self.trace(sentences)]

    def simplify_text(self, text: str) -> str:
        """Simplify running text, and put each sentence back where it stood."""
        spans = sentence_spans(text, self.language)
        return put_back(text, spans, self.simplify(sentences_at(text, spans)))

    def trace(self, sentences: Sequence[str], *, lines: Sequence[int] = ()) -> list[Trace]:
        """Return the full record of each sentence. `lines` are their numbers in messages, by default from 1."""
        check_sentences(sentences)
        lines = lines or range(1, len(sentences) + 1)
        for line, sentence in zip(lines, sentences, strict=True):
            check_sentence_length(sentence, f"Line {line}")
        traces = [Trace(sentence, sentence) for sentence in sentences]
        n_best = self.guard.candidates if self.guard.enabled else 1
        for step in self.steps if traces else ():
            offers = step.candidates([trace.output for trace in traces], sentences, n_best)
            for trace, candidates, verdict in zip(traces, offers, self._judge(step, traces, offers), strict=True):
                trace.add(self._step_trace(step, trace, candidates[0], verdict))
            if not self._quiet:
                _log_warnings(step, traces, lines)
        return traces

    def _judge(self, step: Step, traces: Sequence[Trace], offers: list[list[Candidate]]) -> list[Verdict]:
        """Candidates are checked against the first text in their language, or else against the source."""
        if not self.guard.enabled:
            return [Verdict(candidates[0]) for candidates in offers]
        earlier = [self._texts_in(step.language, trace) for trace in traces]
        if all(earlier):
            return judge(step, offers, [texts[0] for texts in earlier], step.language, self.guard)
        return judge(step, offers, [trace.source for trace in traces], self.language, self.guard)

    def _step_trace(self, step: Step, trace: Trace, first_choice: Candidate, verdict: Verdict) -> StepTrace:
        earlier = self._texts_in(step.language, trace)
        # A translation has no earlier text in its language to fall back on, so it keeps its first choice.
        refused = verdict.accepted is None and bool(earlier)
        kept = verdict.accepted or first_choice
        if refused:
            kept = replace(kept, text=earlier[-1], edits=None, decisions=[one.refused() for one in kept.decisions])
        edits = kept.edits
        if edits is None:
            input_language = trace.steps[-1].language if trace.steps else self.language
            edits = edits_between(trace.output, kept.text) if input_language == step.language else []
        findings = [] if verdict.accepted else verdict.findings_of(first_choice)
        return StepTrace(
            step.name,
            step.language,
            kept.text,
            edits,
            kept.decisions,
            kept.warnings,
            verdict.rejected,
            findings,
            refused,
        )

    def _texts_in(self, language: str, trace: Trace) -> list[str]:
        """The sentence's versions so far in that language, the oldest first."""
        source = [trace.source] if self.language == language else []
        return source + [step.output for step in trace.steps if step.language == language]


@dataclass(frozen=True)
class ChainSpec:
    """The description of a system, which a run stores as system.json."""

    language: str  # of the input
    steps: list[StepSpec]
    guard: GuardSettings

    def assemble(self, store: Store, quiet: bool = False) -> Chain:
        """Load every step from the store's files."""
        return Chain([step.load(store) for step in self.steps], self.language, self.guard, quiet)

    def files(self, store: Store) -> list[Path]:
        """Return the files and folders that the system's output depends on."""
        return list(dict.fromkeys(path for step in self.steps for path in step.files(store)))

    def cache_identity(self) -> object:
        """Return all that the system's output depends on, besides its files."""
        from nmt_simplify.checks.rules.check import RULES_VERSION

        rules = RULES_VERSION if self.guard.enabled else None
        return [self.language, [step.cache_identity() for step in self.steps], self.guard, rules]


def unguarded(step: StepSpec, language: str) -> ChainSpec:
    """Describe a system of one step that reads `language`, without the guard."""
    return ChainSpec(language, [step], GuardSettings(enabled=False))


def _log_warnings(step: Step, traces: Sequence[Trace], lines: Sequence[int]) -> None:
    lines_by_message: dict[str, list[str]] = defaultdict(list)
    for line, trace in zip(lines, traces, strict=True):
        for warning in trace.steps[-1].warnings:
            lines_by_message[warning.message].append(str(line))
    for message, numbers in lines_by_message.items():
        log.warning("%s, line %s: %s.", step.name, ", ".join(dict.fromkeys(numbers)), message)
