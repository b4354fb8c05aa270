"""One rater's items as a page, an xlsx file and a CSV file."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from data_prep.errors import check_choice
from data_prep.sheets import Rows, csv_line, write_csv, write_xlsx

INSTRUCTION_LANGUAGES = ("en", "nl")


class Question(NamedTuple):
    name: str
    text: str
    options: Sequence[tuple[int, str]]


class FormItem(NamedTuple):
    code: str
    texts: Sequence[str]
    questions: Sequence[Question]
    cells: Sequence[str]  # in a sheet, between the code and the answers


def form_words(instructions: str | None, lang: str) -> dict[str, Any]:
    instructions = instructions or (lang if lang in INSTRUCTION_LANGUAGES else "en")
    check_choice("--instructions", instructions, INSTRUCTION_LANGUAGES)
    words: dict[str, Any] = yaml.safe_load(files(__package__).joinpath(f"form/{instructions}.yaml").read_bytes())
    return words


def write_forms(
    folder: Path, rater: str, lang: str, words: dict[str, Any], columns: Sequence[str], items: Sequence[FormItem]
) -> None:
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
    environment = Environment(loader=PackageLoader(__package__, "form"), autoescape=True, undefined=StrictUndefined)
    page = environment.get_template("form.html").render(words=words, items=items, rater=rater, lang=lang, saved=saved)
    (folder / f"{rater}.html").write_text(page, encoding="utf-8")


def listed(options: Sequence[tuple[int, str]], separator: str) -> str:
    return separator.join(f"{value} = {label}" for value, label in options)
