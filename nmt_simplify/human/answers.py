"""Reads raters' answers, and keeps those imported so far in the survey's folder."""

import logging
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from data_prep.io.errors import UserError, raise_problems
from data_prep.io.files import expecting_layout, read_versioned, write_json
from data_prep.io.sheets import read_sheet, whole_number
from nmt_simplify.human.comprehension import is_comprehension, open_comprehension
from nmt_simplify.human.key import FORMAT_VERSION, Key
from nmt_simplify.human.survey import SCALES, open_survey
from nmt_simplify.metrics.copy_rate import is_copy

if TYPE_CHECKING:
    from pandas import DataFrame

log = logging.getLogger(__name__)

RATINGS = "ratings.json"
Answers = dict[str, dict[str, int]]  # code: scale: rating


def import_answers(folder: Path, paths: Sequence[Path], encoding: str = "utf-8", partial: bool = False) -> None:
    """Add the files' ratings to the stored ones. Any problem in any file stores nothing."""
    survey = open_comprehension(folder) if is_comprehension(folder) else open_survey(folder)
    stored = stored_answers(folder)
    reading = _Reading(survey, partial)
    raise_problems([problem for path in paths for problem in reading.read(path, encoding)] + list(reading.absent()))
    changed = sum(
        stored.get(code, {}).get(scale, rating) != rating
        for code, ratings in reading.answers.items()
        for scale, rating in ratings.items()
    )
    if changed:
        log.warning("%d answers replace other ones that were imported before.", changed)
    for code, ratings in reading.answers.items():
        stored[code] = stored.get(code, {}) | ratings
    write_json(folder / RATINGS, {"format_version": FORMAT_VERSION, "answers": stored})


class _Reading:
    """The methods yield what is wrong."""

    def __init__(self, survey: Key, partial: bool) -> None:
        self._survey, self._partial = survey, partial
        self._files: dict[str, Path] = {}  # by rater
        self._rated_at: dict[tuple[str, str], str] = {}
        self.answers: Answers = {}

    def read(self, path: Path, encoding: str) -> Iterator[str]:
        code_column, *_ = columns = self._survey.columns
        scale_columns = columns[-len(self._survey.allowed(next(iter(self._survey.items)))) :]
        rows = read_sheet(path, [code_column, *scale_columns], encoding)
        if not rows:
            yield f"{path} has no rows below its header."
        for number, (code, *cells) in rows:
            where, code = f"{path}, row {number}", code.lower()
            if code not in self._survey.items:
                yield f"{where}: {code!r} is no code of this survey. Restore it, or import into the right survey."
                continue
            self._files[self._survey.items[code].rater] = path
            self.answers.setdefault(code, {})
            for scale, column, cell in zip(self._survey.allowed(code), scale_columns, cells, strict=True):
                if cell:
                    yield from self._rate(code, scale, cell, f"{where}, {column}")
                elif not self._partial:
                    yield f"{where}, {column}: the answer is missing. Fill it in, or add --partial."

    def _rate(self, code: str, scale: str, cell: str, where: str) -> Iterator[str]:
        rating, allowed = whole_number(cell), self._survey.allowed(code)[scale]
        if rating is None or rating not in allowed:
            yield f"{where}: {cell[:40]!r} is no whole number from {allowed[0]} to {allowed[-1]}."
        elif self.answers[code].setdefault(scale, rating) != rating:
            yield f"{where}: {rating} contradicts {self._rated_at[code, scale]}. Keep one of them."
        self._rated_at.setdefault((code, scale), where)

    def absent(self) -> Iterator[str]:
        for rater, path in self._files.items() if not self._partial else ():
            for number, code in enumerate(self._survey.codes(rater), 2):
                if code not in self.answers:
                    yield f"{path}: the item {code}, row {number} as exported, is gone. Put it back, or add --partial."


def stored_answers(folder: Path) -> Answers:
    if not (folder / RATINGS).exists():
        return {}
    with expecting_layout(folder / RATINGS, "Delete it, and import the answers again."):
        return dict(read_versioned(folder / RATINGS, FORMAT_VERSION)["answers"].items())


def load_ratings(survey: str | os.PathLike[str]) -> "DataFrame":
    """Return a row for each item that a rater has answered, with a column for each scale."""
    import pandas

    folder = Path(survey).expanduser()
    key, answers = open_survey(folder), stored_answers(folder)
    rows: list[dict[str, Any]] = [
        {"rater": rater, "system": system, "sentence": key.sentences[place], "source": source, "output": output}
        | {"copy": is_copy(source, output)}
        | {scale: answers[code].get(scale, float("nan")) for scale in SCALES}
        for code, (rater, system, place) in key.items.items()
        if answers.get(code)
        for source, output in [key.texts(code)]
    ]
    if not rows:
        raise UserError(f"{folder} has no ratings yet. Run `nmt-simplify survey import {folder} ANSWERS.csv`.")
    order = {name: place for place, name in enumerate(key.outputs)}
    return pandas.DataFrame(sorted(rows, key=lambda row: (order[row["system"]], row["sentence"], row["rater"])))
