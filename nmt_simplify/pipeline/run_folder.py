"""A run's folder: everything needed to inspect the run or to use it elsewhere, and nothing executable."""

import logging
import platform
import re
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from data_prep.errors import UserError, check_choice
from data_prep.files import expecting_layout, read_versioned, replacing, write_json, write_lines
from data_prep.text import TextSettings
from nmt_simplify.engines.settings import DecodeSettings
from nmt_simplify.engines.task import Direction
from nmt_simplify.systems.guard import GuardSettings
from nmt_simplify.systems.neural import NeuralSystem
from nmt_simplify.systems.plan import BUNDLED_MODELS, Hop

FORMAT_VERSION = 1
LEXICAL = "lexical"
CROSSVAL_FINDINGS = "findings.json"
_PACKAGES = (
    "nmt-simplify torch ctranslate2 transformers sentence-transformers subword-nmt sentencepiece scikit-learn sacrebleu"
)


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.description = path / "run.json"
        self.system = path / "system.json"
        self.scores = path / "scores.json"
        self.counts = path / "counts.json"
        self.casing = path / "casing.json"
        self._lock = path / ".lock"

    def model(self, name: str) -> Path:
        return self._inside("models", name)

    def models(self, hops: list[Hop]) -> dict[str, Path]:
        return {hop.model: self.model(hop.model) for hop in hops}

    def similarities(self, corpus: str) -> Path:
        return self._inside("data", f"{corpus}.similarities.jsonl")

    def outputs(self, name: str) -> Path:
        return self._inside("outputs", name)

    def crossval(self, test_set: str) -> Path:
        return self._inside("crossval", test_set)

    def _inside(self, folder: str, name: str) -> Path:
        """The name may come from someone else's run."""
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise UserError(f"{self.path} is damaged: {name!r} is no name within a run. Copy the whole folder again.")
        return self.path / folder / name

    def in_use(self) -> bool:
        from filelock import FileLock, Timeout

        try:
            with FileLock(self._lock, timeout=0):
                return False
        except Timeout:
            return True

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the folder against a second run, and copy the log into it."""
        from filelock import FileLock, Timeout

        self.path.mkdir(parents=True, exist_ok=True)
        others = {entry.name for entry in self.path.iterdir()} - {".lock", "run.log", "unfinished-run.json"}
        if others and not self.description.exists():
            raise UserError(f"{self.path} holds files, and is not a run's folder. Set run_dir= to a new folder.")
        if self.description.exists():
            self.read(self.description)  # refuses a newer format
        try:
            lock = FileLock(self._lock).acquire(timeout=1)
        except Timeout as error:
            raise UserError(f"Another run is using {self.path}. Wait for it, or set another run_dir=.") from error
        handler = logging.FileHandler(self.path / "run.log", encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        handler.handleError = lambda record: None  # type: ignore[method-assign]  # a stage will report a full disk
        with lock:
            logging.getLogger().addHandler(handler)
            try:
                yield
            finally:
                logging.getLogger().removeHandler(handler)
                handler.close()

    def changed_settings(self, settings: dict[str, Any]) -> list[str]:
        """The groups in which these settings differ from those of the trained system here, if there is one."""
        if not (self.system.exists() and self.description.exists()):
            return []
        stored = self.read(self.description)["config"]
        return [key for key, value in settings.items() if stored.get(key) != value]

    def describe(self, settings: dict[str, Any], checksums: dict[str, str]) -> None:
        """Record what the run is. Results of other settings or data are never overwritten."""
        from importlib.metadata import version

        import yaml

        stored = self.read(self.description) if self.description.exists() else {}
        if self.system.exists():
            changed = self.changed_settings(settings)
            changed += [name for name, digest in checksums.items() if stored["sources"].get(name, digest) != digest]
            if changed:
                raise UserError(
                    f"{self.path} holds a trained system, and these have changed since: {', '.join(changed)}. "
                    "Set another run_dir=, or delete the folder; unchanged stages stay in the cache."
                )
            return
        if stored and stored["config"] != settings:
            # An unfinished run had other settings. Its stages are still in the cache.
            for name in "data", "models":
                shutil.rmtree(self.path / name, ignore_errors=True)
        versions = {"python": platform.python_version()} | {name: version(name) for name in _PACKAGES.split()}
        self.write(self.description, {"versions": versions, "sources": checksums, "config": settings})
        write_lines(self.path / "config.yaml", [yaml.safe_dump(settings, sort_keys=False, allow_unicode=True).strip()])

    def store(self, original: Path, copy: Path) -> None:
        """Copy a file or folder from the cache. Checkpoints stay behind."""
        copy.parent.mkdir(parents=True, exist_ok=True)
        if original.is_dir():
            ignored = shutil.ignore_patterns("checkpoints")
            shutil.copytree(original, copy, ignore=ignored, copy_function=_copy_whole, dirs_exist_ok=True)
        else:
            _copy_whole(str(original), str(copy))

    def write(self, path: Path, content: dict[str, Any]) -> None:
        write_json(path, content | {"format_version": FORMAT_VERSION})

    def read(self, path: Path) -> dict[str, Any]:
        return read_versioned(path, FORMAT_VERSION)

    def undamaged(self) -> AbstractContextManager[None]:
        return expecting_layout(self.path, "Copy the whole run folder again.")


def _copy_whole(original: str, copy: str) -> None:
    with replacing(Path(copy)) as temporary:
        shutil.copyfile(original, temporary)


def stored_system(stored: dict[str, Any]) -> NeuralSystem:
    hops, text = list(map(stored_hop, stored["hops"])), TextSettings(**stored["text"])
    decode, guard = DecodeSettings(**stored["decode"]), GuardSettings(**stored["guard"])
    if stored["then"]:
        check_choice("`then` in system.json", stored["then"], BUNDLED_MODELS)
    return NeuralSystem(hops, text, decode, stored["controls"], guard, stored["then"])


def stored_hop(hop: dict[str, Any]) -> Hop:
    return Hop(hop["model"], Direction(**hop["direction"]))
