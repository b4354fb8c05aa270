"""A large lexicon, indexed once into SQLite in bounded memory."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple

from data_prep.io.errors import UserError
from nmt_simplify.lexical.lexicons.lexicon import Concept, Wording
from nmt_simplify.lexical.tokens import term_key


class Role(IntEnum):
    """What a name is to its concept in a terminology."""

    PREFERRED = 0
    SYNONYM = 1
    TERM_ONLY = 2  # finds the concept, and is not offered in another term's place
    DRUG = 3


class Atom(NamedTuple):
    """One name of a concept."""

    concept: str
    text: str
    role: Role
    frequency: float | None = None


# The ranking that docs/lexicons.md describes.
_CONCEPTS = """
    SELECT concept, max(frequency) AS share, max(role) FROM atoms AS found WHERE key = ? GROUP BY concept
    ORDER BY share DESC, min(role) = 0 DESC, count(*) DESC,
        (SELECT count(*) FROM atoms WHERE concept = found.concept) DESC, concept
"""
_TABLE = "CREATE TABLE atoms (key TEXT, concept TEXT, text TEXT, role INTEGER, frequency REAL)"
_INDEXES = "CREATE INDEX by_key ON atoms (key)", "CREATE INDEX by_concept ON atoms (concept)"
_WORDINGS = "SELECT text, min(role) FROM atoms WHERE concept = ? AND role != 2 GROUP BY key ORDER BY 2, min(rowid)"


def build_index(path: Path, atoms: Iterable[Atom]) -> int:
    """Returns the number of atoms."""
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA journal_mode = OFF")
        database.execute(_TABLE)
        rows = ((term_key(atom.text), *atom) for atom in atoms if atom.text.strip())
        count = database.executemany("INSERT INTO atoms VALUES (?, ?, ?, ?, ?)", rows).rowcount
        for index in _INDEXES:
            database.execute(index)
    return count


class IndexedLexicon:
    """A lexicon that is looked up in its SQLite index."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._database = sqlite3.connect(
                f"{path.absolute().as_uri()}?immutable=1&mode=ro", uri=True, check_same_thread=False
            )
        except sqlite3.Error as error:
            raise self._damaged(error) from error
        self._ask("PRAGMA trusted_schema = OFF")
        # A view or a computed column would run someone else's SQL.
        if {sql for (sql,) in self._ask("SELECT sql FROM sqlite_master")} != {_TABLE, *_INDEXES}:
            raise self._damaged("it is no index of a lexicon")

    def concepts(self, key: str) -> list[Concept]:
        found = self._ask(_CONCEPTS, key)
        if any(role == Role.DRUG for _, _, role in found):
            return [Concept(key, ())]
        concepts = (Concept(concept, self.wordings(concept), share) for concept, share, _ in found)
        return [concept for concept in concepts if concept.wordings]

    def wordings(self, concept: str) -> tuple[Wording, ...]:
        return tuple(Wording(text) for text, _ in self._ask(_WORDINGS, concept))

    def continues(self, key: str) -> bool:
        return bool(self._ask("SELECT 1 FROM atoms WHERE key > ? AND key < ? LIMIT 1", f"{key} ", f"{key}!"))

    def _ask(self, query: str, *values: str) -> list[Any]:
        try:
            return self._database.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise self._damaged(error) from error

    def _damaged(self, error: sqlite3.Error | str) -> UserError:
        return UserError(f"{self._path} is damaged ({error}). Copy the whole run folder again.")
