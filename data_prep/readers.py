"""Streams the rows of Moses files, tables, TMX and MedQuAD."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring, iterparse

from data_prep.corpora import Source
from data_prep.io.errors import UserError, check_choice
from data_prep.io.files import check_size, open_bytes, read_lines, zip_members
from data_prep.io.tables import KINDS, Table

Row = Sequence[str]
FORMATS = ("moses", *KINDS, "tmx", "medquad")
OTHER_ROWS = "left out by `where`"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
TMX_FORMATTING_CODES = {"bpt", "ept", "it", "ph", "ut"}
JARGON_TABLE = "The Human Phenotype Ontology provides"


def read_rows(source: Source, counts: Counter[str] | None = None) -> Iterator[Row]:
    """Yield the rows of a source whose `files` are paths. Those that are left out are added to `counts`."""
    paths = [Path(file) for file in source.files]
    if not paths:
        raise UserError("A source has an empty `files` setting; name at least one file.")
    suffix = paths[0].name.lower().removesuffix(".gz").rpartition(".")[2]
    kind = source.format or (suffix if suffix in FORMATS else "moses")
    check_choice(f"The `format` of {paths[0]}", kind, FORMATS)
    if kind == "moses":
        return _read_aligned(paths, [source.encoding] * len(paths))
    counts = Counter() if counts is None else counts
    if kind == "medquad":
        return (row for path in paths for row in _read_medquad(path, counts))
    if len(paths) > 1 or not source.columns:
        raise UserError(f"{paths[0]} is read as {kind}, which takes one file and a `columns` setting.")
    if kind == "tmx":
        return _read_tmx(paths[0], source.columns)
    return _read_table(paths[0], source, kind, counts)


def read_columns(paths: Sequence[Path], encodings: Sequence[str]) -> list[list[str]]:
    """Read line-aligned files as one list each, without the lines that are blank in all of them."""
    check_size(*paths)
    rows = [[line.strip() for line in row] for row in _read_aligned(paths, encodings)]
    return [[row[column] for row in rows if any(row)] for column in range(len(paths))]


def _read_aligned(paths: Sequence[Path], encodings: Sequence[str]) -> Iterator[Row]:
    """Line n of every file. Blank lines at the end of one file are the only difference in length allowed."""
    rows = zip_longest(*map(read_lines, paths, encodings))
    for number, row in enumerate(rows):
        if None not in row:
            yield row
            continue
        counts, has_text = [number] * len(paths), False
        for surplus in chain([row], rows):
            counts = [count + (line is not None) for count, line in zip(counts, surplus, strict=True)]
            has_text = has_text or any(line and line.strip() for line in surplus)
        if has_text:
            lengths = ", ".join(f"{path} has {count}" for path, count in zip(paths, counts, strict=True))
            raise UserError(f"These files must have the same number of lines, but {lengths}.")


def _read_table(path: Path, source: Source, kind: str, counts: Counter[str]) -> Iterator[Row]:
    table, texts = Table(path, kind, source.encoding, source.delimiter), len(source.columns)
    for _, cells in table.columns([*source.columns, *source.where], source.header):
        if not any(cells) or all(map(_starts_with, source.where.values(), cells[texts:])):
            yield cells[:texts]
        else:
            counts[OTHER_ROWS] += 1


def _starts_with(pattern: str, text: str) -> bool:
    try:
        return re.match(pattern, text) is not None
    except re.error as error:
        raise UserError(f"{pattern!r} in a source's `where` is no regular expression: {error}.") from error


def _read_tmx(path: Path, languages: list[str]) -> Iterator[Row]:
    seen: set[str] = set()
    body = Element("body")
    with open_bytes(path) as stream:
        try:
            for event, element in iterparse(stream, events=("start", "end")):
                if event == "start" and element.tag == "body":
                    body = element
                elif event == "end" and element.tag == "tu":
                    segments = {}
                    for variant in element.iter("tuv"):
                        code = (variant.get(XML_LANG) or variant.get("lang", "")).lower()
                        segments[code] = segments[code.partition("-")[0]] = variant.find("seg")
                    seen.update(segments)
                    yield [_segment_text(segments.get(language.lower())) for language in languages]
                    body.clear()
        except (ParseError, DefusedXmlException) as error:
            raise UserError(f"{path} is not usable TMX ({error}). Export it again.") from error
    if not seen.issuperset(language.lower() for language in languages):
        raise UserError(f"{path} has the languages {sorted(seen)}, but the source's `columns` asks for {languages}.")


def _segment_text(element: Element | None) -> str:
    if element is None or element.tag in TMX_FORMATTING_CODES:
        return ""
    return (element.text or "") + "".join(_segment_text(child) + (child.tail or "") for child in element)


def _read_medquad(path: Path, counts: Counter[str]) -> Iterator[Row]:
    """The paragraphs of the answers."""
    for name, content in zip_members(path, ".xml"):
        try:
            answers = ["".join(answer.itertext()) for answer in fromstring(content).iter("Answer")]
        except (ParseError, DefusedXmlException) as error:
            raise UserError(f"{path}/{name} is not usable XML ({error}). Fetch the archive again.") from error
        for answer in answers:
            if JARGON_TABLE in answer:
                counts["tables of jargon"] += 1
            else:
                # Its headings and list items are set apart by runs of spaces.
                yield from ([part.removeprefix("- ")] for part in re.split(r"\s{3,}|\n", answer) if part.strip())
