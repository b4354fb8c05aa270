"""The comprehension study's key (Sakakini et al., 2020, section 4.3): who reads which version of which item."""

import hashlib
import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from data_prep.io.errors import UserError
from data_prep.io.files import expecting_layout, write_json
from nmt_simplify.human.key import FORMAT_VERSION, KEY, Key, new_code, read_key

COMPREHENSION, ANSWER = "comprehension", "answer"
VERSIONS = ("original", "simplified")
HARDEST = 3  # and more


class Task(NamedTuple):
    """An instruction in both versions, with the question that tests whether it was understood."""

    original: str
    simplified: str
    hardness: int
    question: str
    options: list[str]  # the right one first


class Trial(NamedTuple):
    """One participant reading one version of one task."""

    rater: str
    task: int
    version: str
    order: list[int]  # the options' places, as shown


@dataclass
class Comprehension(Key):
    """The key of a comprehension study."""

    lang: str
    columns: list[str]
    tasks: list[Task]
    items: dict[str, Trial]

    def allowed(self, code: str) -> dict[str, range]:
        return {ANSWER: range(1, len(self.items[code].order) + 1)}

    def save(self, folder: Path) -> None:
        write_json(folder / KEY, {"format_version": FORMAT_VERSION, COMPREHENSION: asdict(self)})


def draw_trials(tasks: Sequence[Task], participants: int, size: int, seed: int) -> dict[str, Trial]:
    """Assign the tasks to the participants.

    Participants come in pairs that read the same tasks, each in the version that the other does not.
    Everyone has the same number of tasks of each hardness, and the pairs go round the tasks in turn.
    """
    if participants < 2 or participants % 2:
        raise UserError(f"--participants is {participants}; counterbalancing needs an even number, 2 or more.")
    if not 2 <= size <= len(tasks):
        raise UserError(f"--items is {size}; it must be from 2 to the {len(tasks)} usable questions.")
    # The texts seed the codes too, so that answers to another study are never taken for this one's.
    content = json.dumps([tasks, participants, size, seed])
    generator = random.Random(hashlib.sha256(content.encode()).hexdigest())
    ranked = sorted(range(len(tasks)), key=lambda task: tasks[task].hardness)
    quotas = [tasks[ranked[(2 * step + 1) * len(tasks) // (2 * size)]].hardness for step in range(size)]
    strata = {level: [task for task in ranked if tasks[task].hardness == level] for level in dict.fromkeys(quotas)}
    turns = {level: _in_turn(members, quotas.count(level), generator) for level, members in strata.items()}
    trials: dict[str, Trial] = {}
    for pair in range(participants // 2):
        read = [task for turn in turns.values() for task in next(turn)]
        for side in range(2):
            rater = f"p{2 * pair + side + 1:0{len(str(participants))}}"
            own = [
                Trial(rater, task, VERSIONS[(place + side) % 2], generator.sample(range(count), count))
                for place, task in enumerate(read)
                for count in [len(tasks[task].options)]
            ]
            for trial in generator.sample(own, size):
                trials[new_code(generator, trials)] = trial
    return trials


def _in_turn(members: list[int], size: int, generator: random.Random) -> Iterator[list[int]]:
    """Samples of the members that have been drawn least."""
    drawn = dict.fromkeys(members, 0)
    while True:
        sample = sorted(generator.sample(members, len(members)), key=drawn.__getitem__)[:size]
        drawn.update({member: drawn[member] + 1 for member in sample})
        yield sample


def is_comprehension(folder: Path) -> bool:
    return COMPREHENSION in read_key(folder)


def open_comprehension(folder: Path) -> Comprehension:
    with expecting_layout(folder / KEY, "Export the study again, with the same model, questions and options."):
        stored = read_key(folder)[COMPREHENSION]
        tasks, trials = [Task(*one) for one in stored["tasks"]], stored["items"].items()
        return Comprehension(stored["lang"], stored["columns"], tasks, {code: Trial(*one) for code, one in trials})
