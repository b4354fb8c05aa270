"""Lexicons small enough for memory: the bundled tables, and a user's sheet."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from data_prep.io.errors import UserError
from data_prep.io.files import read_json, read_lines, write_json
from data_prep.io.sheets import read_sheet
from nmt_simplify.lexical.lexicons.lexicon import Concept, Wording
from nmt_simplify.lexical.tokens import SLOT, term_key, token_keys

LEAVE = "="
_FORMS = re.compile(r"\{(.*?)\}")
Entry = tuple[str, Concept]


class TableLexicon:
    """A lexicon that is held in memory."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries: dict[str, list[Concept]] = {}
        for key, concept in entries:
            if concept not in (concepts := self.entries.setdefault(key, [])):
                concepts.append(concept)
        for concepts in self.entries.values():
            concepts.sort(key=lambda concept: -(concept.frequency or 0))
        self._openings = {key[:place] for key in self.entries for place, mark in enumerate(key) if mark == " "}

    def concepts(self, key: str) -> list[Concept]:
        return self.entries.get(key, [])

    def continues(self, key: str) -> bool:
        return key in self._openings

    def contested_words(self) -> set[str]:
        """Return the words among which a language model will have to choose."""
        texts = {
            f"{wording.text} {wording.plural}"
            for concepts in self.entries.values()
            if len(concepts) > 1 or len(concepts[0].wordings) > 1
            for concept in concepts
            for wording in concept.wordings
        }
        return {word for text in texts for word in token_keys(text)}

    def save(self, path: Path) -> None:
        write_json(path, self.entries)


def load_table(path: Path) -> TableLexicon:
    return TableLexicon(
        (key, Concept(name, tuple(Wording(*wording) for wording in wordings), *rest))
        for key, concepts in read_json(path).items()
        for name, wordings, *rest in concepts
    )


def read_user_sheet(path: Path, encoding: str) -> TableLexicon:
    """Read the columns `term` and `plain`, taken literally. A term on several rows has rival senses."""
    entries = []
    for number, (term, plain) in read_sheet(path, ["term", "plain"], encoding):
        if not term or not plain:
            raise UserError(f"{path}, row {number} needs a term and its plain wording. Repeat a term to have it left.")
        plain, key = " ".join(plain.split()), term_key(term)
        _check_slots(key, plain, f"{path}, row {number}")
        entries.append((key, Concept(plain.lower(), () if term_key(plain) == key else (Wording(plain),), 1)))
    if not entries:
        raise UserError(f"{path} has no terms below its header.")
    return TableLexicon(entries)


def read_tables(path: Path, encoding: str = "utf-8") -> TableLexicon:
    """Read a file in the format of docs/lexicons.md, or a folder of them."""
    files = sorted(path.glob("*.tsv")) if path.is_dir() else [path]
    return TableLexicon(entry for file in files for entry in _read_table(file, encoding))


def _read_table(path: Path, encoding: str) -> Iterator[Entry]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if line.strip() and not line.startswith("#"):
            try:
                yield from _entries(f"{path}, line {number}", *map(str.strip, line.rstrip().split("\t")))
            except (TypeError, IndexError) as error:
                raise UserError(
                    f"{path}, line {number}: expected terms, wordings and perhaps a weight and an article, "
                    "between tabs, with as many forms in every pair of braces."
                ) from error


def _entries(where: str, terms: str, plain: str, weight: str = "", article: str = "") -> Iterator[Entry]:
    if not terms or not plain or not re.fullmatch(r"(\d*\.)?\d*[1-9]\d*|", weight) or article not in ("", "de", "het"):
        raise TypeError(where)
    texts = [] if plain == LEAVE else plain.split("|")
    name = _form(texts[0], 0) if texts else LEAVE
    for term in terms.split("|"):
        forms = _FORMS.search(term)
        for form in range(forms[1].count(",") + 1 if forms else 1):
            spelled = _form(term, form)
            key = term_key(spelled.removeprefix("!"))
            if forms:
                wordings = [Wording(_form(text, form), "", "" if form else article) for text in texts]
            else:  # braces in the wording alone hold its singular and plural
                wordings = [Wording(_form(text, 0), _form(text, 1) if "{" in text else "", article) for text in texts]
            for wording in wordings:
                _check_slots(key, wording.text, where)
            yield key, Concept(name, tuple(wordings), float(weight or 1), spelled[1:] if term[0] == "!" else "")


def _form(text: str, number: int) -> str:
    return _FORMS.sub(lambda forms: forms[1].split(",")[number], text) if "{" in text else text


def _check_slots(key: str, wording: str, where: str) -> None:
    if key.count(SLOT) != wording.count(SLOT):
        raise UserError(f"{where}: {SLOT} stands for a number, so the term and its wording need as many of them.")
