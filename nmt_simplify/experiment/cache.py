"""A stage is a function from files and settings to a folder. This runs each such function once."""

import hashlib
import json
import logging
import shutil
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from data_prep.io.checksums import sha256
from data_prep.io.files import file_on_disk, needing_room
from data_prep.io.workers import spread
from nmt_simplify.experiment.cache_entry import KEY_LENGTH, Entry

log = logging.getLogger(__name__)
T = TypeVar("T")

# Raise a stage's number when the same inputs and settings would give another result.
VERSIONS = {
    "synthesise": 1,
    "sources": 1,
    "clean": 3,
    "casing": 2,
    "similarity": 2,
    "select": 2,
    "subtitles": 1,
    "split": 1,
    "filter": 1,
    "augment": 1,
    "subword": 2,
    "control pieces": 1,
    "tokenizer": 1,
    "encode": 1,
    "train": 2,
    "lexicon": 1,
    "language": 1,
    "tune": 1,
    "step": 1,
    "rewrite": 3,
    "fold": 1,
    "crossval": 2,
    "control": 1,
    "decode": 3,
    "score": 2,
}
_RESUMABLE = ("similarity", "train")
_SLOW = ("clean", "similarity", "augment", "subword", "encode", "lexicon", "language", "tune", "crossval")
# What a stage reports: "in", "out" and "dropped" (by reason) where they apply, and anything else of its own.
Counts = dict[str, Any]


def funnel(kept: int, dropped: Counter[str]) -> Counts:
    """Return the counts of a stage that drops some of its input."""
    return {"in": kept + dropped.total(), "out": kept, "dropped": dict(dropped)}


@dataclass(frozen=True)
class Result:
    """The folder that a stage has filled, and what the stage reported."""

    folder: Path
    counts: Counts


class Cache:
    """Runs a stage unless its result is there already, and notes every stage that a run asks for."""

    def __init__(self, folder: Path, run: Path | None = None) -> None:
        self._folder, self._run = folder, run
        self.used: list[dict[str, Any]] = []  # each stage asked for, in order, with its counts

    def stage(
        self, stage: str, subject: str, settings: object, inputs: Sequence[Path], build: Callable[[Path], Counts]
    ) -> Result:
        """Return the folder that `build` fills, keyed by the settings, the inputs' content and the stage's version."""
        identity = json.dumps([VERSIONS[stage], settings, [_content(path) for path in inputs]], default=asdict)
        entry = Entry(stage_folder(self._folder, stage) / hashlib.sha256(identity.encode()).hexdigest()[:KEY_LENGTH])
        with needing_room(entry.path), _only_builder(entry.lock, f"{stage} {subject}"):
            entry.note_use(self._run)
            counts = entry.counts()
            cached = counts is not None
            if counts is None:
                if stage in _SLOW:
                    log.info("%s %s: started", stage, subject)
                counts = _build(entry, build, stage in _RESUMABLE)
        self._record(stage, subject, counts | {"cached": cached})
        return Result(entry.path / "files", counts)

    def spread(self, jobs: Sequence[Callable[["Cache"], T]], workers: int) -> list[T]:
        """Run jobs that ask this cache for stages, side by side if there are several workers."""
        done = spread([partial(_with_own_record, job, self._folder, self._run) for job in jobs], workers)
        self.used += [stage for _, used in done for stage in used]
        return [result for result, _ in done]

    def _record(self, stage: str, subject: str, counts: Counts) -> None:
        self.used.append({"stage": stage, "subject": subject} | counts)
        summary = ", ".join(f"{counts[side]:,} {side}" for side in ("in", "out") if side in counts)
        if drops := [f"{number:,} {reason}" for reason, number in counts.get("dropped", {}).items() if number]:
            summary += f" (dropped: {', '.join(drops)})"
        cached = " [cached]" if counts.get("cached") else ""
        log.info("%s %s: %s%s", stage, subject, summary, cached, extra={"finished_stage": stage})


def stage_folder(cache: Path, stage: str) -> Path:
    return cache / stage.replace(" ", "-")


def _build(entry: Entry, build: Callable[[Path], Counts], resumable: bool) -> Counts:
    if not resumable:
        shutil.rmtree(entry.unfinished, ignore_errors=True)
    (files := entry.unfinished / "files").mkdir(parents=True, exist_ok=True)
    start = time.monotonic()
    counts = build(files)
    return entry.finish(counts | {"seconds": round(time.monotonic() - start, 1)})


def _with_own_record(job: Callable[[Cache], T], folder: Path, run: Path | None) -> tuple[T, list[dict[str, Any]]]:
    cache = Cache(folder, run)
    return job(cache), cache.used


@contextmanager
def _only_builder(lock_file: Path, name: str) -> Iterator[None]:
    lock_file.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(lock_file)
    try:
        held = lock.acquire(timeout=1)
    except Timeout:
        log.info("%s: waiting for another job that is making the same", name)
        held = lock.acquire()
    with held:
        yield


def _content(path: Path) -> list[str]:
    if path.is_dir():
        return [sha256(file) for file in sorted(path.rglob("*")) if file.is_file()]
    # The member's name, or the suffixes, decide how the bytes are read.
    file = file_on_disk(path)
    return [sha256(file), str(path.relative_to(file)), *file.suffixes[-2:]]
