"""One stage's result in the cache: its files, and the small ones beside it that say who uses it."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from data_prep.io.errors import UserError
from data_prep.io.files import read_json, read_lines, write_json, write_lines

KEY_LENGTH = 20
_NAME = re.compile(rf"([0-9a-f]{{{KEY_LENGTH}}})(?:\.partial)?")
_NOT_READ_AGAIN = {"checkpoints", "tensorboard"}


class Entry:
    """The files of one cached result, which is either finished or still being made."""

    def __init__(self, path: Path) -> None:
        self.path, self.unfinished, self.lock = path, path.with_suffix(".partial"), path.with_suffix(".lock")
        self._users = path.with_suffix(".users")

    def finish(self, counts: dict[str, Any]) -> dict[str, Any]:
        """Returns the counts as a later run will read them."""
        files = self.unfinished / "files"
        names = (path.relative_to(files) for path in files.rglob("*") if path.is_file())
        sizes = {
            name.as_posix(): (files / name).stat().st_size for name in names if name.parts[0] not in _NOT_READ_AGAIN
        }
        write_json(self.unfinished / "record.json", {"counts": counts, "sizes": sizes})
        self.unfinished.rename(self.path)
        return dict(read_json(self.path / "record.json")["counts"])

    def counts(self) -> dict[str, Any] | None:
        """Return the stage's counts, or None if it is unfinished.

        An entry that has lost a file becomes unfinished again.
        """
        if not self.path.exists():
            return None
        files = self.path / "files"
        try:
            record = read_json(self.path / "record.json")
        except UserError:
            pass
        else:
            sizes = {files / name: size for name, size in record["sizes"].items()}
            if not (harmed := [path for path in sizes if not path.is_file() or path.stat().st_size != sizes[path]]):
                return dict(record["counts"])
            for path in harmed:
                path.unlink(missing_ok=True)
        self.path.rename(self.unfinished)
        return None

    def note_use(self, run: Path | None) -> None:
        write_lines(self._users, map(str, dict.fromkeys([*self.users(), *([run.resolve()] if run else [])])))

    def users(self) -> list[Path]:
        """Return the folders of the runs that have asked for it."""
        return list(map(Path, read_lines(self._users))) if self._users.exists() else []

    def last_used(self) -> float:
        return max(path.stat().st_mtime for path in (self._users, self.path, self.unfinished) if path.exists())

    def size(self) -> int:
        walked = (*os.walk(self.path), *os.walk(self.unfinished))
        return sum(Path(folder, name).lstat().st_size for folder, _, names in walked for name in names)

    def delete(self) -> None:
        """Delete the entry. The lock's file stays, as another process may be waiting on it."""
        for folder in self.path, self.unfinished:
            if folder.exists():
                shutil.rmtree(folder)
        self._users.unlink(missing_ok=True)


def entries_in(stage_folder: Path) -> Iterator[Entry]:
    names = (_NAME.fullmatch(path.name) for path in stage_folder.glob("*") if path.is_dir())
    return (Entry(stage_folder / key) for key in sorted({name[1] for name in names if name}))
