"""Fetches the public corpora into the data folder, and verifies them."""

import logging
import os
from pathlib import Path

from platformdirs import user_cache_path

from data_prep.corpora import Download
from data_prep.io.checksums import sha256
from data_prep.io.errors import UserError
from data_prep.io.files import read_lines, write_lines

log = logging.getLogger(__name__)


def data_folder() -> Path:
    return Path(os.environ.get("NMT_SIMPLIFY_DATA") or user_cache_path("nmt-simplify")).expanduser().absolute()


def fetch(download: Download) -> Path:
    """Return the verified file. One that is already there is not fetched again, so the folder may be read-only."""
    path = data_folder() / download.path
    record = path.with_name(path.name + ".sha256")
    if not path.exists():
        _fetch_alone(download, path, record)
    expected = _expected_checksum(download, record)
    if expected is not None and sha256(path) != expected.lower():
        raise UserError(
            f"{path} has SHA-256 {sha256(path)}, not {expected}. Delete it to have it fetched again. "
            "To use another file in its place, name that in the source's `files` setting."
        )
    return path


def fetch_weights_once() -> None:
    """Call this before loading a model. Beside a pytorch_model.bin, transformers would also fetch a converted copy."""
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")


def _expected_checksum(download: Download, record: Path) -> str | None:
    return download.sha256 or (next(read_lines(record), None) if record.exists() else None)


def _fetch_alone(download: Download, path: Path, record: Path) -> None:
    """The jobs of a sweep would otherwise write to the same part, and to the same record of its checksum."""
    from filelock import FileLock

    try:
        with FileLock(path.with_name(path.name + ".lock")):
            if path.exists():
                return
            expected = _expected_checksum(download, record)
            _download(download.url, path, expected)
            if expected is None:
                write_lines(record, [sha256(path)])
                log.info("No checksum is known for %s; its own is now in %s", download.path, record)
    except UserError:
        raise
    except (OSError, ValueError) as error:
        raise UserError(
            f"The download failed ({error}). The same command tries again, from where it stopped. "
            f"Or get {download.url} in another way, and put it at {path}"
        ) from error


def _download(url: str, path: Path, expected: str | None) -> None:
    import pooch

    from data_prep.io.resumable import ResumableDownload

    log.info("Downloading %s", url)
    pooch.get_logger().setLevel(logging.WARNING)
    downloader = ResumableDownload(path) if url.startswith(("http://", "https://")) else None
    pooch.retrieve(url, expected, fname=path.name, path=path.parent, downloader=downloader)
