"""What the cache holds, and which of it can go."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from data_prep.io.errors import UserError
from nmt_simplify.experiment.cache import VERSIONS, stage_folder
from nmt_simplify.experiment.cache_entry import Entry, entries_in
from nmt_simplify.runs.folder import RunFolder

_DAY = 86_400


class Stored(NamedTuple):
    """One entry of the cache, as the `cache` command counts it."""

    stage: str
    size: int
    idle_days: float
    prunable: bool


def survey(cache: Path, older_than: float | None, prune: bool) -> Iterator[Stored]:
    """Yield every entry. One can go if all its runs are deleted, or if it has lain idle for `older_than` days."""
    if not cache.is_dir():
        raise UserError(f"There is no cache at {cache}. Name the runs' cache_dir with --cache-dir.")
    for stage in VERSIONS:
        for entry in entries_in(stage_folder(cache, stage)):
            try:
                with FileLock(entry.lock, timeout=0):
                    stored = _assess(stage, entry, older_than)
                    if prune and stored.prunable:
                        entry.delete()
            except Timeout:  # it is being made, and its files come and go
                stored = Stored(stage, 0, 0, False)
            yield stored


def _assess(stage: str, entry: Entry, older_than: float | None) -> Stored:
    runs = [RunFolder(path) for path in entry.users() if path.is_dir()]
    idle_days = max(0, time.time() - entry.last_used()) / _DAY
    unwanted = not runs or (older_than is not None and idle_days >= older_than)
    return Stored(stage, entry.size(), idle_days, unwanted and not any(run.in_use() for run in runs))
