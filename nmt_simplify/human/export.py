"""Writes a survey's folder: the key, and each rater's form and sheets."""

import logging
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from data_prep.errors import UserError, check_choice
from data_prep.files import new_folder
from data_prep.sheets import Rows, csv_line, write_csv, write_xlsx
from nmt_simplify.human.survey import KEY, SCALES, Design, Survey, draw_survey
from nmt_simplify.metrics.stemming import snowball_algorithm
from nmt_simplify.pipeline.finished import SharedSet, open_runs, shared_sets

log = logging.getLogger(__name__)

INSTRUCTION_LANGUAGES = ("en", "nl")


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
    instructions = instructions or (lang if lang in INSTRUCTION_LANGUAGES else "en")
    check_choice("--instructions", instructions, INSTRUCTION_LANGUAGES)
    words = yaml.safe_load(files(__package__).joinpath(f"form/{instructions}.yaml").read_bytes())
    columns = [*words["columns"], *(words["scales"][scale]["column"] for scale in SCALES)]
    survey = draw_survey(sources, systems, references, lang, columns, design)
    with new_folder(folder) as unfinished:
        survey.save(unfinished)
        (unfinished / "raters").mkdir()
        for rater in survey.raters:
            _write_rater(unfinished / "raters", survey, rater, words)
    log.info(
        "Each rater has %d items. Send them their .html, .xlsx or .csv from %s, and keep %s to yourself.",
        len(survey.items) // len(survey.raters),
        folder / "raters",
        KEY,
    )
    return survey


def _write_rater(folder: Path, survey: Survey, rater: str, words: dict[str, Any]) -> None:
    scales = [
        words["scales"][scale] | {"options": list(zip(values, words["scales"][scale]["labels"], strict=True))}
        for scale, values in SCALES.items()
    ]
    items = [[code, *survey.texts(code)] for code in survey.codes(rater)]
    rows: Rows = [survey.columns, *([*item, *[None] * len(SCALES)] for item in items)]
    write_csv(folder / f"{rater}.csv", rows)
    notes = [*words["task"], words["in_sheet"]]
    for scale in scales:
        options = ", ".join(f"{value} = {label}" for value, label in scale["options"])
        notes.append(f"{scale['name']}: {scale['question']} {scale['help']} {options}.")
    write_xlsx(folder / f"{rater}.xlsx", rows, notes, dict(enumerate(SCALES.values(), len(items[0]))))

    # The page only appends ratings to these lines, so that quoting is done in one place.
    saved = {"name": f"{rater}-answers.csv", "header": csv_line(survey.columns), "lines": list(map(csv_line, items))}
    environment = Environment(loader=PackageLoader(__package__, "form"), autoescape=True, undefined=StrictUndefined)
    page = environment.get_template("form.html").render(
        words=words, scales=scales, items=items, rater=rater, lang=survey.lang, saved=saved
    )
    (folder / f"{rater}.html").write_text(page, encoding="utf-8")
