"""Finished runs, read for reports and studies."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from data_prep.io.errors import UserError
from data_prep.io.files import read_json, read_lines
from nmt_simplify.engines.task import Direction
from nmt_simplify.runs.folder import CROSSVAL_FINDINGS, RunFolder
from nmt_simplify.runs.outputs import Outputs, read_outputs, read_traces
from nmt_simplify.steps.seq2seq import Hop
from nmt_simplify.systems.trace import Trace


class FinishedRun:
    """A run that has been scored, with its settings, scores and counts."""

    def __init__(self, path: Path, name: str) -> None:
        self.folder, self.name = RunFolder(path), name
        folder = self.folder
        if not folder.scores.is_file():
            raise UserError(f"{path} holds no scores. Name the folder of a finished run, such as runs/demo-pivot.")
        with folder.undamaged():
            self.scores, self.config = folder.read(folder.scores), folder.settings()
            self.note: str = self.scores["note"]
            self.labels: dict[str, str] = {name: one["label"] for name, one in self.scores["test_sets"].items()}
            self.counts = {(entry["stage"], entry["subject"]): entry for entry in folder.read(folder.counts)["stages"]}
            self.trained = {
                name: Hop(split["model"], Direction(**split["direction"]))
                for name, split in self.scores["splits"].items()
            }
            self.languages: dict[str, str] = self.config["data"]["varieties"]
            self.route: list[str] = self.config["data"]["route"]

    def traces(self, test_set: str, texts: Outputs) -> list[Trace]:
        """Return the trace of each sentence of a test set, whose texts have been read already."""
        return read_traces(self.folder.outputs(test_set), texts, self.languages, self.languages[self.route[-1]])

    def histories(self) -> dict[str, list[dict[str, float]]]:
        """Return the validations of each model that was trained."""
        models = dict.fromkeys(hop.model for hop in self.trained.values())
        return {model: history for model in models if (history := read_json(self.folder.model(model) / "history.json"))}

    def cross_validations(self) -> dict[str, dict[str, Any]]:
        """Return a lexical run's findings, by test set."""
        paths = {name: self.folder.crossval(name) / CROSSVAL_FINDINGS for name in self.labels}
        return {name: self.folder.read(path) for name, path in paths.items() if path.is_file()}

    def selections(self) -> dict[str, Path]:
        """Return the similarities of each corpus that was selected from."""
        paths = {corpus: self.folder.similarities(corpus) for corpus in self.config["data"]["corpora"]}
        return {corpus: path for corpus, path in paths.items() if path.is_file()}


def read_similarities(path: Path) -> Iterator[dict[str, Any]]:
    try:
        yield from map(json.loads, read_lines(path))
    except json.JSONDecodeError as error:
        raise UserError(f"{path} is damaged ({error}). Copy the whole run folder again.") from error


@dataclass
class SharedSet:
    """A test set, and the runs that have exactly its sentences and references."""

    name: str
    label: str
    source_lang: str
    lang: str
    sources: list[str]
    references: list[list[str]]
    runs: dict[FinishedRun, Outputs] = field(default_factory=dict)
    own_names: dict[FinishedRun, str] = field(default_factory=dict)  # what each run calls the set

    @property
    def systems(self) -> dict[str, list[str]]:
        return {run.name: texts.outputs for run, texts in self.runs.items()}


def open_runs(folders: Sequence[str | os.PathLike[str]]) -> list[FinishedRun]:
    """Open finished runs. Each is named after its folder, or by its path where two folders share a name."""
    paths = {Path(folder).expanduser().resolve(): str(folder) for folder in folders}
    if not paths:
        raise UserError("Name at least one finished run's folder, such as runs/demo-pivot.")
    names = [path.name for path in paths]
    return [
        FinishedRun(Path(given).expanduser(), path.name if names.count(path.name) == 1 else given)
        for path, given in paths.items()
    ]


def joint_note(runs: Sequence[FinishedRun]) -> str:
    """Return each sentence of the runs' notes, once."""
    return " ".join(dict.fromkeys(one for run in runs for one in re.split(r"(?<=\.) ", run.note) if one))


def shared_sets(runs: Sequence[FinishedRun]) -> list[SharedSet]:
    sets: list[SharedSet] = []
    for run in runs:
        languages = run.languages[run.route[0]], run.languages[run.route[-1]]
        for name, label in run.labels.items():
            texts = read_outputs(run.folder.outputs(name))
            content = (*languages, texts.sources, texts.references)
            alike = (one for one in sets if (one.source_lang, one.lang, one.sources, one.references) == content)
            if (shared := next((one for one in alike if run not in one.runs), None)) is None:
                unique = f"{name} of {run.name}" if any(one.name == name for one in sets) else name
                sets.append(shared := SharedSet(unique, label, *content))
            shared.runs[run], shared.own_names[run] = texts, name
    return sets
