"""The one reader of text, and the writers of the project's own files."""

import gzip
import io
import json
import lzma
import shutil
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, cast

from data_prep.errors import UserError

STANDARD_INPUT = Path("-")
BUNDLED = Path(__file__).with_name("bundled")


def file_on_disk(path: Path) -> Path:
    """The archive for a path such as `corpus.zip/corpus.en`, and otherwise the path itself."""
    return next((parent for parent in path.parents if parent.is_file()), path)


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open a plain file, a `.gz` file, a member of a zip or tar archive, or `-` for standard input."""
    archive_path = file_on_disk(path)
    with _reading(path), ExitStack() as stack:
        if path == STANDARD_INPUT:
            yield sys.stdin.buffer
        elif ".tar" in archive_path.suffixes[-2:]:
            tar = stack.enter_context(tarfile.open(archive_path))
            yield stack.enter_context(
                cast(IO[bytes], tar.extractfile(_member(path, [one.name for one in tar if one.isfile()])))
            )
        elif archive_path != path or path.suffix.lower() == ".zip":
            archive = stack.enter_context(zipfile.ZipFile(archive_path))
            yield stack.enter_context(archive.open(_member(path, archive.namelist())))
        elif path.suffix.lower() == ".gz":
            yield cast(IO[bytes], stack.enter_context(gzip.open(path)))
        else:
            yield stack.enter_context(path.open("rb"))


def zip_members(path: Path, suffix: str) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file of one kind in a zip archive."""
    with _reading(path), zipfile.ZipFile(path) as archive:
        yield from ((name, archive.read(name)) for name in sorted(archive.namelist()) if name.endswith(suffix))


def _member(path: Path, held: list[str]) -> str:
    archive = file_on_disk(path)
    if (member := path.relative_to(archive).as_posix()) not in held:
        raise UserError(f"{path}: name a file inside the archive, as {archive}/NAME. It holds: {', '.join(held[:10])}")
    return member


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, gzip.BadGzipFile, tarfile.TarError, lzma.LZMAError, zlib.error, EOFError) as error:
        raise UserError(f"{file_on_disk(path)} is a damaged archive ({error}). Fetch or make it again.") from error
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """Stream the lines without their ends. Only LF and CRLF end a line."""
    name = "standard input" if path == STANDARD_INPUT else path
    with open_bytes(path) as stream:
        try:
            for number, line in enumerate(io.TextIOWrapper(stream, encoding, newline="\n")):
                if number == 0 and not line.endswith("\n") and "\r" in line.rstrip():
                    raise UserError(f"{name} ends its lines with CR alone. Save it with LF or CRLF line ends.")
                if line := line.removeprefix("\ufeff"):
                    yield line.rstrip("\r\n")
        except (UnicodeError, LookupError) as error:
            raise UserError(
                f"Cannot read {name} as {encoding} ({error}). "
                "Save it as UTF-8, or name its encoding, such as cp1252 or utf-16, with --encoding "
                "(in a run: the source's `encoding` setting)."
            ) from error


def write_lines(path: Path, lines: Iterable[str]) -> int:
    """Write one line for each item, and return how many there were."""
    count = 0
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        for line in lines:
            stream.write(line + "\n")
            count += 1
    return count


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a path to write to, which takes the place of `path` only once it is complete."""
    temporary = path.with_name(f"unfinished-{path.name}")
    yield temporary
    temporary.replace(path)


def write_json(path: Path, content: object) -> None:
    with replacing(path) as temporary:
        temporary.write_text(json.dumps(content, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    try:
        with open_bytes(path) as stream:
            return json.load(stream)
    except (json.JSONDecodeError, UnicodeError) as error:
        raise UserError(f"{path} is damaged ({error}). Restore it from a copy, or make it again.") from error


def read_versioned(path: Path, version: int) -> dict[str, Any]:
    """One of the project's stored files, if it has the format that this release reads."""
    content = read_json(path)
    if not isinstance(content, dict) or "format_version" not in content:
        raise UserError(f"{path} has no format version, so nmt-simplify did not write it. Restore it from a copy.")
    if (found := content["format_version"]) != version:
        raise UserError(f"{path} has format {found}; this release reads format {version}. Upgrade nmt-simplify.")
    return content


@contextmanager
def expecting_layout(path: Path, remedy: str) -> Iterator[None]:
    """Around code that takes stored JSON apart."""
    try:
        yield
    except (KeyError, IndexError, TypeError, AttributeError) as error:
        raise UserError(f"{path} is damaged ({error!r}). {remedy}") from error


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Give a folder to fill, which becomes `path` only once it is complete. Nothing is overwritten."""
    if path.exists() and (path.is_file() or any(path.iterdir())):
        raise UserError(f"{path} already exists and is not empty. Name a new folder.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="unfinished-", dir=path.parent) as parent:
        (folder := Path(parent) / "files").mkdir()
        yield folder
        shutil.copytree(folder, path, copy_function=shutil.move, dirs_exist_ok=True)
