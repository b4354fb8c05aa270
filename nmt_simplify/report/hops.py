"""Sets each step of a trace against the source, to find where a sentence's meaning was lost."""

from collections.abc import Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from nmt_simplify.checks.content import check_length, similarity_findings
from nmt_simplify.checks.findings import Finding, TextPair, run_checks
from nmt_simplify.checks.rules.check import check_rules
from nmt_simplify.metrics.meaning import Meaning
from nmt_simplify.systems.trace import StepTrace, Trace


class CheckedStep(NamedTuple):
    """A step of a trace, with what the checks find between the system's source and the step's output."""

    step: StepTrace
    findings: list[Finding]
    similarity: float | None


def check_steps(traces: Sequence[Trace], source_language: str, meaning: Meaning | None) -> list[list[CheckedStep]]:
    """Return the checked steps of each sentence."""
    steps = [step for trace in traces for step in trace.steps]
    pairs = [TextPair(one.source, source_language, step.output, step.language) for one in traces for step in one.steps]
    similarities: Sequence[float | None] = [None] * len(pairs)
    if meaning:
        similarities = meaning.similarities([pair.source for pair in pairs], [pair.output for pair in pairs])
    checks = [check_rules, lambda _: list(map(similarity_findings, similarities)), check_length]
    checked = map(CheckedStep, steps, run_checks(checks, pairs), similarities)
    return [list(islice(checked, len(trace.steps))) for trace in traces]


def lost_at(steps: Sequence[CheckedStep]) -> int | None:
    """Return the hop, from 1, from which on every output has a finding. One that a later hop mends does not count."""
    failing = len(list(takewhile(lambda step: step.findings, reversed(steps))))
    return len(steps) - failing + 1 if failing else None
