"""Writes a rating survey's folder: the key, and each rater's form and sheets."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from data_prep.io.errors import UserError, check_choice
from nmt_simplify.human.forms import FormItem, Question, form_words, write_survey
from nmt_simplify.human.key import KEY
from nmt_simplify.human.survey import SCALES, Design, Survey, draw_survey
from nmt_simplify.metrics.stemming import snowball_algorithm
from nmt_simplify.runs.finished import SharedSet, open_runs, shared_sets

log = logging.getLogger(__name__)


def rated_set(folders: Sequence[str], name: str | None) -> SharedSet:
    """Return the named test set, or the first that all these runs have."""
    runs = open_runs(folders)
    common = {shared.name: shared for shared in shared_sets(runs) if len(shared.runs) == len(runs)}
    if not common:
        raise UserError("These runs have no test set in common. Name runs that were scored on the same sentences.")
    name = name or next(iter(common))
    check_choice("--test-set", name, common)
    return common[name]


def export_survey(
    folder: Path,
    sources: Sequence[str],
    systems: Mapping[str, Sequence[str]],
    references: Sequence[Sequence[str]],
    lang: str,
    design: Design,
    instructions: str | None = None,
) -> Survey:
    snowball_algorithm(lang)  # refuses a language that the import could not score
    words = form_words(instructions, lang)
    columns = [*words["columns"], *(words["scales"][scale]["column"] for scale in SCALES)]
    survey = draw_survey(sources, systems, references, lang, columns, design)
    questions = [_question(words["scales"][name], values) for name, values in SCALES.items()]
    write_survey(folder, survey, words, lambda code: FormItem(code, survey.texts(code), questions, survey.texts(code)))
    log.info(
        "Each rater has %d items. Send them their .html, .xlsx or .csv from %s, and keep %s to yourself.",
        len(survey.items) // len(survey.raters),
        folder / "raters",
        KEY,
    )
    return survey


def _question(scale: dict[str, Any], values: range) -> Question:
    return Question(f"{scale['name']}.", scale["question"], list(zip(values, scale["labels"], strict=True)))
