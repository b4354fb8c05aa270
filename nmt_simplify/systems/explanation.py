"""Puts a trace into words, for `simplify --explain`."""

from collections.abc import Iterator

from nmt_simplify.checks.findings import in_words
from nmt_simplify.steps.step import TermDecision
from nmt_simplify.systems.trace import Trace


def explain(trace: Trace) -> Iterator[str]:
    """Yield a line for each hard term, edit or translation, and for each candidate that the guard rejected."""
    for step in trace.steps:
        for rejection in step.rejected:
            yield f"{step.name} rejected “{rejection.text}”: {in_words(rejection.findings)}"
        if step.decisions:
            yield from map(_decision_in_words, step.decisions)
        elif step.edits:
            yield from (f"{step.name}: “{edit.old.strip()}” -> “{edit.new.strip()}”" for edit in step.edits)
        elif step.output != trace.source and step.output != trace.output:
            yield f"{step.name}: {step.output}"


def _decision_in_words(decision: TermDecision) -> str:
    if decision.replacement is not None:
        outcome = f"-> {decision.replacement}"
    else:
        outcome = f"kept: {decision.reason}" if decision.reason else "kept"
    alternatives = (
        f"{'(itself)' if one.text == decision.term else one.text} {one.score:z.2f}" for one in decision.alternatives
    )
    return f"{decision.term} {outcome}  [{'; '.join(alternatives)}]"
