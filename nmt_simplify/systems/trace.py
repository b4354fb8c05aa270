"""The one record of what became of a sentence. `--json`, `--explain` and the report only render it."""

from dataclasses import dataclass, field, replace
from typing import Any

from nmt_simplify.checks.findings import Finding, in_words
from nmt_simplify.steps.edits import Edit
from nmt_simplify.steps.step import Alternative, TermDecision


@dataclass(frozen=True)
class Rejection:
    """A candidate that the guard did not take, and why."""

    text: str
    findings: list[Finding]


@dataclass(frozen=True)
class StepTrace:
    """What one step did with a sentence."""

    name: str
    language: str
    output: str
    edits: list[Edit] = field(default_factory=list)  # from its input to its output; empty for a translation
    decisions: list[TermDecision] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)  # the step's own, such as a cut
    rejected: list[Rejection] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)  # of the step's first choice, if no candidate passed
    refused: bool = False  # no candidate passed, so `output` is an earlier text


@dataclass
class Trace:
    """What became of one sentence. `hops`, `flags` and `refused` sum up its `steps`."""

    source: str
    output: str
    hops: dict[str, str] = field(default_factory=dict)  # each step's output, by the step's name
    flags: list[str] = field(default_factory=list)  # the guard's findings, in words
    refused: bool = False  # the guard took none of a step's candidates, and kept an earlier text
    steps: list[StepTrace] = field(default_factory=list)

    def add(self, step: StepTrace) -> None:
        """Record the next step, whose output becomes the sentence's."""
        self.steps.append(step)
        self.output = self.hops[step.name] = step.output
        self.refused |= step.refused
        if step.findings:
            label = f"{step.name} refused" if step.refused else step.name
            self.flags.append(f"{label}: {in_words(step.findings)}")


def trace_from_record(record: dict[str, Any]) -> Trace:
    """Return the trace of which `dataclasses.asdict` made this record."""
    trace = Trace(record["source"], record["source"])
    for step in record["steps"]:
        nested = {
            "edits": [Edit(**edit) for edit in step["edits"]],
            "decisions": list(map(_decision, step["decisions"])),
            "warnings": _findings(step["warnings"]),
            "rejected": [Rejection(one["text"], _findings(one["findings"])) for one in step["rejected"]],
            "findings": _findings(step["findings"]),
        }
        trace.add(StepTrace(**step | nested))
    return trace


def _decision(record: dict[str, Any]) -> TermDecision:
    return replace(TermDecision(**record), alternatives=[Alternative(**one) for one in record["alternatives"]])


def _findings(records: list[dict[str, str]]) -> list[Finding]:
    return [Finding(**record) for record in records]
