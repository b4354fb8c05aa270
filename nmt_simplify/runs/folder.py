"""A run's folder: everything needed to inspect the run or to use it elsewhere, and nothing executable."""

import logging
import platform
import re
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from data_prep.io.errors import UserError
from data_prep.io.files import expecting_layout, read_versioned, replacing, write_json, write_lines
from nmt_simplify.runs.migration import upgrade_settings

# The files that format 2 changed. The others are still as in format 1, and say so.
_FORMAT_VERSIONS = {"run.json": 2, "system.json": 2}
CROSSVAL_FINDINGS = "findings.json"
_PACKAGES = (
    "nmt-simplify torch ctranslate2 transformers sentence-transformers subword-nmt sentencepiece scikit-learn sacrebleu"
)


class RunFolder:
    """Knows where each of a run's files is, and keeps a finished run from being overwritten."""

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

    def settings(self) -> dict[str, Any]:
        """Return the settings that the run was made with."""
        description = self.read(self.description)
        with self.undamaged():
            return upgrade_settings(description["config"])

    def changed_settings(self, settings: dict[str, Any]) -> list[str]:
        """Return the groups in which these settings differ from those of the trained system here, if there is one."""
        if not (self.system.exists() and self.description.exists()):
            return []
        stored = self.settings()
        changed = [key for key, value in settings.items() if stored.get(key) != value]
        # Two mappings are equal in any order, but steps run in the order given.
        reordered = "steps" not in changed and list(stored["steps"]) != list(settings["steps"])
        return [*changed, "steps"] if reordered else changed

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
        if stored and self.settings() != settings:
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

    @staticmethod
    def write(path: Path, content: dict[str, Any]) -> None:
        """Write one of a run's JSON files, with the format version."""
        write_json(path, content | {"format_version": _FORMAT_VERSIONS.get(path.name, 1)})

    def read(self, path: Path) -> dict[str, Any]:
        return read_versioned(path, _FORMAT_VERSIONS.get(path.name, 1))

    def undamaged(self) -> AbstractContextManager[None]:
        return undamaged(self.path)


def undamaged(run: object) -> AbstractContextManager[None]:
    """Return a context for code that takes a run's stored files apart. An unexpected layout becomes a clear error."""
    return expecting_layout(str(run), "Copy the whole run folder again.")


def _copy_whole(original: str, copy: str) -> None:
    with replacing(Path(copy)) as temporary:
        shutil.copyfile(original, temporary)
