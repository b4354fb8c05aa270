"""The data behind the page's sentence browser."""

import re
from difflib import SequenceMatcher
from typing import Any

from nmt_simplify.checks.findings import in_words
from nmt_simplify.report.findings import Findings
from nmt_simplify.report.hops import CheckedStep, lost_at
from nmt_simplify.runs.finished import SharedSet

_PIECE = re.compile(r"\s*(?:\w+(?:[-.,']\w+)*|\S)")


def browser_data(findings: Findings, shared: SharedSet) -> dict[str, Any]:
    comparison = findings.comparison(shared)
    systems = []
    for run in shared.runs:
        rows = zip(comparison.sentences(run.name), findings.steps(shared, run), strict=True)
        outputs = [
            {
                "changes": word_changes(str(sentence["source"]), str(sentence["output"])),
                "sari": round(float(sentence["sari"]), 1),
                "copy": bool(sentence["copy_rate"]),
                "hops": list(map(_hop_data, steps)),
                "lost_at": lost_at(steps),
            }
            for sentence, steps in rows
        ]
        systems.append({"name": run.name, "outputs": outputs})
    return {"name": shared.name, "sources": shared.sources, "references": shared.references, "systems": systems}


def _hop_data(checked: CheckedStep) -> dict[str, Any]:
    step = checked.step
    notes = [warning.message for warning in step.warnings]
    if step.refused:
        notes.append(f"refused by the guard: {in_words(step.findings)}")
    problems = {finding.kind: finding.message for finding in checked.findings}
    return {"name": step.name, "text": step.output, "problems": problems, "meaning": checked.similarity, "notes": notes}


def word_changes(source: str, output: str) -> list[tuple[str, str]]:
    """Runs of text, each with its HTML element: `del`, `ins`, or `span` for what stayed."""
    before, after = _PIECE.findall(source), _PIECE.findall(output)
    words = [[piece.strip().lower() for piece in pieces] for pieces in (before, after)]
    changes = []
    for kind, start, end, new_start, new_end in SequenceMatcher(None, words[0], words[1]).get_opcodes():
        if kind in ("delete", "replace"):
            changes.append(("del", "".join(before[start:end])))
        if kind != "delete":
            changes.append(("span" if kind == "equal" else "ins", "".join(after[new_start:new_end])))
    return changes
