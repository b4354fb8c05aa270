"""The folder of a test set that was built by sampling, translating and correcting pairs of a corpus."""

from pathlib import Path
from typing import Any

from data_prep.corpora import Source
from data_prep.io.errors import UserError
from data_prep.io.files import read_versioned, write_json

FORMAT_VERSION = 1


class BuiltSet:
    """Names the files of a test set that `nmt-simplify testset` has built."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.originals = path / "originals.txt"  # each pair's complex sentence, then its simple one
        self.sheet = path / "sheet.xlsx"
        self.sources, self.references = path / "source.txt", path / "reference.txt"
        self._description = path / "test_set.json"

    def describe(self, description: dict[str, Any]) -> None:
        write_json(self._description, description | {"format_version": FORMAT_VERSION})

    def description(self) -> dict[str, Any]:
        if not self._description.is_file():
            raise UserError(f"{self.path} is no test set's folder. Make one with `nmt-simplify testset sample`.")
        return read_versioned(self._description, FORMAT_VERSION)

    def test_source(self) -> Source:
        if "label" not in (description := self.description()):
            raise UserError(f"The test set in {self.path} is unfinished. Run `nmt-simplify testset import` first.")
        return Source([str(self.sources), str(self.references)], label=description["label"])
