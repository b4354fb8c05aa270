"""The one reader of text, and the writers of the project's own files."""

import gzip
import io
import json
import lzma
import re
import shutil
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, cast

from data_prep.io.errors import UserError
from data_prep.io.limits import HELD_BYTES, LINE_CHARACTERS

STANDARD_INPUT = Path("-")
_ARCHIVE_ERRORS = (zipfile.BadZipFile, gzip.BadGzipFile, tarfile.TarError, lzma.LZMAError, zlib.error, EOFError)
# By their words, as safetensors, SQLite and NumPy pass on no error number.
_NO_ROOM = re.compile(r"No space left|not enough space|quota exceeded|File too large|disk is full|requested and \d+ wr")


def file_on_disk(path: Path) -> Path:
    """Return the archive for a path such as `corpus.zip/corpus.en`, and otherwise the path itself."""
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
            yield stack.enter_context(_open_member(archive, _member(path, archive.namelist())))
        elif path.suffix.lower() == ".gz":
            yield cast(IO[bytes], stack.enter_context(gzip.open(path)))
        else:
            yield stack.enter_context(path.open("rb"))


def zip_members(path: Path, suffix: str) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each file of one kind in a zip archive."""
    with _reading(path), zipfile.ZipFile(path) as archive:
        for name in (name for name in sorted(archive.namelist()) if name.endswith(suffix)):
            if archive.getinfo(name).file_size > HELD_BYTES:
                raise _too_large(path / name)
            with _open_member(archive, name) as member:
                yield name, member.read()


def _open_member(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    try:
        return archive.open(name)
    except RuntimeError as error:  # a password, or a compression that Python lacks
        raise UserError(f"Cannot read {archive.filename}: {error}. Unpack it, and name the file itself.") from error


def check_size(*paths: Path) -> None:
    """Refuse a file whose unpacked size is too large to hold in memory.

    A pipe is skipped, as it can be read only once.
    """
    for path in (path for path in paths if file_on_disk(path).is_file()):
        with open_bytes(path) as stream:
            stream.seek(HELD_BYTES)
            if stream.read(1):
                raise _too_large(path)


def _too_large(path: Path) -> UserError:
    return UserError(f"{path} is over {HELD_BYTES // 10**6} MB, the limit for a file that is read whole. Split it.")


def _member(path: Path, held: list[str]) -> str:
    archive = file_on_disk(path)
    if (member := path.relative_to(archive).as_posix()) not in held:
        raise UserError(f"{path}: name a file inside the archive, as {archive}/NAME. It holds: {', '.join(held[:10])}")
    return member


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except _ARCHIVE_ERRORS as error:
        raise UserError(f"{file_on_disk(path)} is a damaged archive ({error}). Fetch or make it again.") from error
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror or error}. Check the path.") from error


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """Stream the lines without their ends. Only LF and CRLF end a line."""
    name = "standard input" if path == STANDARD_INPUT else path
    with open_bytes(path) as stream:
        try:
            text = io.TextIOWrapper(stream, encoding, newline="\n")
            # Three more leave room for a byte-order mark and CRLF.
            for number, line in enumerate(iter(partial(text.readline, LINE_CHARACTERS + 3), ""), 1):
                if number == 1 and not line.endswith("\n") and "\r" in line.rstrip():
                    raise UserError(f"{name} ends its lines with CR alone. Save it with LF or CRLF line ends.")
                if line := line.removeprefix("\ufeff"):
                    if (
                        len(line) > LINE_CHARACTERS
                        and len(line.removesuffix("\n").removesuffix("\r")) > LINE_CHARACTERS
                    ):
                        raise UserError(
                            f"{name}, line {number} is over the limit of {LINE_CHARACTERS:,} characters. "
                            "Check that it is a text file, and break the line."
                        )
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
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8", newline="\n") as stream:
        for line in lines:
            stream.write(line + "\n")
            count += 1
    return count


@contextmanager
def needing_room(path: Path) -> Iterator[None]:
    """Turn a full disk into a clear error, whichever library was writing to `path`."""
    try:
        yield
    except Exception as error:
        if isinstance(error, UserError) or not _NO_ROOM.search(str(error)):
            raise
        raise UserError(
            f"The disk has no room for {path}. Free some space (`nmt-simplify cache` shows the cache), and repeat "
            "the command. Finished work is kept."
        ) from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a path to write to, which takes the place of `path` only once it is complete."""
    temporary = path.with_name(f"unfinished-{path.name}")
    try:
        with needing_room(path):
            yield temporary
            temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_json(path: Path, content: object) -> None:
    with replacing(path) as temporary:
        temporary.write_text(json.dumps(content, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    try:
        with open_bytes(path) as stream:
            return json.load(stream)
    except (json.JSONDecodeError, UnicodeError) as error:
        raise UserError(f"{path} is damaged ({error}). Restore it from a copy, or make it again.") from error


def read_versioned(path: Path, newest: int) -> dict[str, Any]:
    """Read one of the project's stored files, and refuse a format that came after this release."""
    content = read_json(path)
    if not isinstance(content, dict) or "format_version" not in content:
        raise UserError(f"{path} has no format version, so nmt-simplify did not write it. Restore it from a copy.")
    if (found := content["format_version"]) not in range(1, newest + 1):
        raise UserError(f"{path} has format {found}; this release reads up to format {newest}. Upgrade nmt-simplify.")
    return content


@contextmanager
def expecting_layout(path: Path | str, remedy: str) -> Iterator[None]:
    """Turn the errors of code that takes stored JSON apart into one that says the file is damaged."""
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
    with needing_room(path), TemporaryDirectory(prefix="unfinished-", dir=path.parent) as parent:
        (folder := Path(parent) / "files").mkdir()
        yield folder
        shutil.copytree(folder, path, copy_function=shutil.move, dirs_exist_ok=True)
