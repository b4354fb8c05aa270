"""The atoms in each public or licensed lexicon's own file."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from data_prep.corpora import Source
from data_prep.io.errors import UserError
from data_prep.io.files import read_lines
from data_prep.readers import read_rows
from nmt_simplify.lexical.lexicons.index import Atom, Role

UMLS_LANGUAGES = {"en": "ENG", "nl": "DUT"}
_DRUG_NAME_TYPES = ("IN", "PIN", "BN")  # RxNorm's ingredients and brands
_CLINICAL_CODELISTS = "Frequency|Route of Admin|Unit$|Pharmaceutical Dosage Form|Anatomical Location"
_OBO_SYNONYM = re.compile(r'synonym: "((?:[^"\\]|\\.)*)" EXACT( layperson)?')


def read_atoms(kind: str, path: Path, encoding: str, lang: str) -> Iterator[Atom]:
    return _umls(path, encoding, lang) if kind == "umls" else _READERS[kind](path, encoding)


def _fields(path: Path, encoding: str, separator: str, count: int, what: str) -> Iterator[list[str]]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if line.strip():
            if len(fields := line.split(separator)) < count:
                raise UserError(
                    f"{path}, line {number} has {len(fields)} fields, but {what} has {count}. Check the file."
                )
            yield [field.strip() for field in fields]


def _umls(path: Path, encoding: str, lang: str) -> Iterator[Atom]:
    for row in _fields(path, encoding, "|", 18, "MRCONSO.RRF"):
        if row[1] == UMLS_LANGUAGES[lang] and row[16] == "N":
            if row[11] == "RXNORM" and row[12] in _DRUG_NAME_TYPES:
                yield Atom(row[0], row[14], Role.DRUG)
            preferred = (row[2], row[4], row[6]) == ("P", "PF", "Y")
            yield Atom(row[0], row[14], Role.PREFERRED if preferred else Role.SYNONYM)


def _chv(path: Path, encoding: str) -> Iterator[Atom]:
    for concept, term, _, consumer_name, _, _, _, disparaged, *_ in _fields(path, encoding, "\t", 15, "the CHV file"):
        if consumer_name != r"\N":
            yield Atom(concept, consumer_name, Role.PREFERRED)
        yield Atom(concept, term, Role.TERM_ONLY if disparaged == "yes" else Role.SYNONYM)


def _cdisc(path: Path, encoding: str) -> Iterator[Atom]:
    """The codelists of prescriptions and anatomy. The rest are mostly questionnaires' item codes."""
    columns = ["Code", "CDISC Submission Value", "CDISC Synonym(s)", "NCI Preferred Term", "Codelist Code"]
    source = Source([str(path)], "tsv", columns, where={"Codelist Name": _CLINICAL_CODELISTS}, encoding=encoding)
    for code, value, synonyms, name, codelist in read_rows(source):
        if codelist:
            concept = f"NCIT:{code}"  # not to be taken for a CUI, which looks alike
            yield Atom(concept, name, Role.PREFERRED)
            yield Atom(concept, value, Role.TERM_ONLY)  # a code in capitals
            yield from (Atom(concept, text.strip(), Role.SYNONYM) for text in synonyms.split(";"))


def _hpo(path: Path, encoding: str) -> Iterator[Atom]:
    """Any exact name finds a concept, and its lay synonyms are offered."""
    concept = ""
    for line in read_lines(path, encoding):
        if line.startswith("id: "):
            concept = line[4:] if line.startswith("id: HP:") else ""
        elif concept and line.startswith("name: "):
            yield Atom(concept, line[6:], Role.TERM_ONLY)
        elif concept and (synonym := _OBO_SYNONYM.match(line)):
            yield Atom(concept, synonym[1].replace("\\", ""), Role.SYNONYM if synonym[2] else Role.TERM_ONLY)


def _sense(path: Path, abbreviation: str, sense: str, frequency: str | None = None) -> Iterator[Atom]:
    try:
        share = None if frequency is None else float(frequency)
    except ValueError as error:
        raise UserError(f"{path}: the frequency {frequency!r} of {abbreviation!r} is no number.") from error
    yield Atom(sense.lower(), sense, Role.PREFERRED)
    yield Atom(sense.lower(), abbreviation, Role.TERM_ONLY, share)


def _vanderbilt(path: Path, encoding: str) -> Iterator[Atom]:
    for row in read_rows(Source([str(path)], "tsv", ["abbreviation", "sense", "frequency"], encoding=encoding)):
        if any(row):
            yield from _sense(path, *(field.strip('" ') for field in row))


def _stetson(path: Path, encoding: str) -> Iterator[Atom]:
    for row in _fields(path, encoding, "\t", 3, "Stetson's inventory"):
        yield from _sense(path, *row[:3])


def _berman(path: Path, encoding: str) -> Iterator[Atom]:
    for abbreviation, sense, *_ in _fields(path, encoding, "=", 2, "Berman's inventory"):
        yield from _sense(path, abbreviation, sense)


def _wikipedia(path: Path, encoding: str) -> Iterator[Atom]:
    for abbreviation, sense in read_rows(Source([str(path)], "csv", ["abr", "long_form"], encoding=encoding)):
        yield from _sense(path, abbreviation.strip(), sense.strip())


_READERS: dict[str, Callable[[Path, str], Iterator[Atom]]] = {
    "chv": _chv,
    "cdisc": _cdisc,
    "hpo": _hpo,
    "vanderbilt": _vanderbilt,
    "stetson": _stetson,
    "berman": _berman,
    "wikipedia": _wikipedia,
}
