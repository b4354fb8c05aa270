"""The checksums that identify a file by its content."""

import hashlib
from functools import cache
from pathlib import Path


def sha256(path: Path) -> str:
    """Return the file's SHA-256. It is computed again only when the file's size or time has changed."""
    status = path.stat()
    return _sha256(path.absolute(), status.st_size, status.st_mtime_ns)


@cache
def _sha256(path: Path, size: int, modified: int) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
