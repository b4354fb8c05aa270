"""A survey's folder: its key, and each rater's items as a page, an xlsx file and a CSV file."""

from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from data_prep.io.errors import check_choice
from data_prep.io.files import new_folder
from data_prep.io.sheets import Rows, csv_line, write_csv, write_xlsx
from nmt_simplify.human.key import Key

INSTRUCTION_LANGUAGES = ("en", "nl")


class Question(NamedTuple):
    """One question on a form, with the answers to choose from."""

    name: str
    text: str
    options: Sequence[tuple[int, str]]


class FormItem(NamedTuple):
    """One item as a rater sees it, on the page and in the sheet."""

    code: str
    texts: Sequence[str]
    questions: Sequence[Question]
    cells: Sequence[str]  # in a sheet, between the code and the answers


def form_words(instructions: str | None, lang: str) -> dict[str, Any]:
    instructions = instructions or (lang if lang in INSTRUCTION_LANGUAGES else "en")
    check_choice("--instructions", instructions, INSTRUCTION_LANGUAGES)
    words: dict[str, Any] = yaml.safe_load(files(__package__).joinpath(f"form/{instructions}.yaml").read_bytes())
    return words


def write_survey(folder: Path, key: Key, words: dict[str, Any], item: Callable[[str], FormItem]) -> None:
    """Write a new folder with the key and every rater's files. `item` gives what a code shows."""
    environment = Environment(loader=PackageLoader(__package__, "form"), autoescape=True, undefined=StrictUndefined)
    form = environment.get_template("form.html")
    with new_folder(folder) as unfinished:
        key.save(unfinished)
        (raters := unfinished / "raters").mkdir()
        for rater in key.raters:
            _write_rater(raters, rater, key, words, form, list(map(item, key.codes(rater))))


def _write_rater(
    folder: Path, rater: str, key: Key, words: dict[str, Any], form: Template, items: Sequence[FormItem]
) -> None:
    columns = key.columns
    given = [[item.code, *item.cells] for item in items]
    rows: Rows = [columns, *([*row, *[None] * (len(columns) - len(row))] for row in given)]
    write_csv(folder / f"{rater}.csv", rows)
    notes = [*words["task"], words["in_sheet"]]
    for scale, question in zip(words["scales"].values(), items[0].questions, strict=False):
        notes.append(f"{scale['name']}: {scale['question']} {scale['help']} {listed(question.options, ', ')}.")
    choices = {
        place: sorted({value for question in questions for value, _ in question.options})
        for place, questions in enumerate(zip(*(item.questions for item in items), strict=True), len(given[0]))
    }
    write_xlsx(folder / f"{rater}.xlsx", rows, notes, choices)

    # The page only appends answers to these lines, so that quoting is done in one place.
    saved = {"name": f"{rater}-answers.csv", "header": csv_line(columns), "lines": list(map(csv_line, given))}
    page = form.render(words=words, items=items, rater=rater, lang=key.lang, saved=saved)
    (folder / f"{rater}.html").write_text(page, encoding="utf-8")


def listed(options: Sequence[tuple[int, str]], separator: str) -> str:
    return separator.join(f"{value} = {label}" for value, label in options)
