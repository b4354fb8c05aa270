"""Turns a sheet of multiple-choice questions into a comprehension study's folder."""

import logging
from pathlib import Path

from data_prep.io.errors import UserError
from data_prep.io.sheets import read_sheet
from nmt_simplify.human.comprehension import COMPREHENSION, HARDEST, Comprehension, Task, draw_trials
from nmt_simplify.human.forms import FormItem, Question, form_words, listed, write_survey
from nmt_simplify.human.key import KEY
from nmt_simplify.lexical.babel_fish import BabelFish
from nmt_simplify.resources import BUNDLED

log = logging.getLogger(__name__)

_PAPER_ITEMS = 50


def read_tasks(path: Path | None, model: BabelFish, encoding: str) -> list[Task]:
    """Read a sheet of questions, or without a path the bundled ones. An instruction with no hard term is left out."""
    if path is None:
        if model.resources.lang != "en":
            raise UserError("The bundled questions are English. Give your own with --questions.")
        path, encoding = BUNDLED / "instructions_en/questions.csv", "utf-8"
    tasks = []
    for number, cells in read_sheet(path, ["instruction", "question", "correct", "wrong"], encoding):
        instruction, question, correct, wrong = (" ".join(cell.split()) for cell in cells)
        options = [correct, *filter(None, map(str.strip, wrong.split("|")))]
        if not (instruction and question and correct) or len(set(map(str.lower, options))) < max(len(options), 2):
            raise UserError(
                f"{path}, row {number} needs an instruction, a question, the correct answer, "
                "and wrong ones between | that differ from it and from each other."
            )
        simplified, decisions = model.explain(instruction)
        if not decisions:
            log.warning("%s, row %d is left out: the model finds no hard term in it.", path, number)
        else:
            tasks.append(Task(instruction, simplified, min(len(decisions), HARDEST), question, options))
    return tasks


def export_comprehension(
    folder: Path, tasks: list[Task], lang: str, participants: int, size: int | None, seed: int
) -> Comprehension:
    words = form_words(None, lang)
    words |= words[COMPREHENSION]
    trials = draw_trials(tasks, participants, min(_PAPER_ITEMS, len(tasks)) if size is None else size, seed)
    study = Comprehension(lang, words["columns"], tasks, trials)
    write_survey(folder, study, words, lambda code: _item(study, code))
    log.info("Send each participant one file from %s, and keep %s to yourself.", folder / "raters", KEY)
    return study


def _item(study: Comprehension, code: str) -> FormItem:
    trial = study.items[code]
    task = study.tasks[trial.task]
    text, options = getattr(task, trial.version), list(enumerate((task.options[one] for one in trial.order), 1))
    return FormItem(code, [text], [Question("", task.question, options)], [text, task.question, listed(options, "\n")])
