"""A kind of step that the package does not have, written as a contributor would write one."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from data_prep.io.files import read_lines
from nmt_simplify.steps.spec import StepSpec
from nmt_simplify.steps.step import Candidate


@dataclass
class PhrasebookSpec(StepSpec):
    """Replaces the phrases in the first column of a TSV file by those in the second."""

    file: str
    times: int = 1

    def input_files(self):
        return [Path(self.file)]

    def build(self, folder):
        shutil.copyfile(self.file, folder / "phrases.tsv")

    def load(self, store):
        rows = [line.split("\t") for line in read_lines(self.own_folder(store) / "phrases.tsv")]
        return Phrasebook(self.name, self.language, dict(rows), self.times)


@dataclass
class Phrasebook:
    name: str
    language: str
    phrases: dict[str, str]
    times: int
    rewrites_freely: bool = False

    def candidates(self, texts, sources, n_best):
        return [[Candidate(self._replaced(text))] for text in texts]

    def _replaced(self, text):
        for old, new in self.phrases.items():
            text = text.replace(old, new, self.times)
        return text
