"""Writes a rating survey's folder: the key, and each rater's form and sheets."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from data_prep.errors import UserError, check_choice
from data_prep.files import new_folder
from nmt_simplify.human.forms import FormItem, Question, form_words, write_forms
from nmt_simplify.human.key import KEY
from nmt_simplify.human.survey import SCALES, Design, Survey, draw_survey
from nmt_simplify.metrics.stemming import snowball_algorithm
from nmt_simplify.pipeline.finished import SharedSet, open_runs, shared_sets

log = logging.getLogger(__name__)


def rated_set(folders: Sequence[str], name: str | None) -> SharedSet:
    """The named test set, or the first that all these runs have."""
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
    with new_folder(folder) as unfinished:
        survey.save(unfinished)
        (unfinished / "raters").mkdir()
        for rater in survey.raters:
            write_forms(unfinished / "raters", rater, lang, words, columns, _items(survey, rater, words))
    log.info(
        "Each rater has %d items. Send them their .html, .xlsx or .csv from %s, and keep %s to yourself.",
        len(survey.items) // len(survey.raters),
        folder / "raters",
        KEY,
    )
    return survey


def _items(survey: Survey, rater: str, words: dict[str, Any]) -> list[FormItem]:
    questions = [
        Question(f"{scale['name']}.", scale["question"], list(zip(values, scale["labels"], strict=True)))
        for name, values in SCALES.items()
        for scale in [words["scales"][name]]
    ]
    return [FormItem(code, survey.texts(code), questions, survey.texts(code)) for code in survey.codes(rater)]
