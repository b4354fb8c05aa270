"""The one table of the kinds of step. A new kind needs a file with its `StepSpec`, and a line here."""

from dataclasses import asdict
from typing import Any

from data_prep.io.errors import check_choice
from nmt_simplify.steps.lexical import BundledLexicalSpec, TrainedLexicalSpec
from nmt_simplify.steps.seq2seq import Seq2SeqSpec
from nmt_simplify.steps.spec import StepSpec

STEP_KINDS: dict[str, type[StepSpec]] = {
    "seq2seq": Seq2SeqSpec,
    "lexical": TrainedLexicalSpec,
    "bundled_lexical": BundledLexicalSpec,
}


def step_record(step: StepSpec) -> dict[str, Any]:
    """Return the step's kind and settings, as system.json lists them."""
    (kind,) = (name for name, spec in STEP_KINDS.items() if type(step) is spec)
    return {"kind": kind} | asdict(step)


def step_from_record(record: dict[str, Any]) -> StepSpec:
    """Return the step that an entry of system.json describes."""
    fields = dict(record)
    check_choice("The kind of a step", kind := fields.pop("kind"), STEP_KINDS)
    return STEP_KINDS[kind].from_stored(fields)
