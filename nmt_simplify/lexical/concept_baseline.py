"""The MetaMap+CHV baseline (section 3.2): a phrase with a hard word gets its concept's name, whatever the context."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from data_prep.io.errors import UserError
from data_prep.io.files import expecting_layout, read_lines
from nmt_simplify.lexical.babel_fish import Resources
from nmt_simplify.lexical.lexicons.index import IndexedLexicon
from nmt_simplify.lexical.lexicons.lexicon import Stack
from nmt_simplify.lexical.rewriting import spaced, splice
from nmt_simplify.lexical.settings import Tuned
from nmt_simplify.lexical.tokens import SLOT, exact_key, tokenise

_RERUN = "Run `metamap --sldi --JSONn` on the test set's sources, one a line."


class Match(NamedTuple):
    """A phrase of a sentence that was mapped to a concept."""

    start: int
    end: int
    concept: str
    name: str


class ConceptBaseline:
    """Replaces each mapped phrase that has a hard word, without looking at the context."""

    def __init__(self, resources: Resources, sources: Sequence[str], metamap: Path | None) -> None:
        """Without MetaMap's output, concepts are found by longest match."""
        layers = resources.stack.layers
        self._chv = [one.lexicon for one in layers if one.kind == "chv" and isinstance(one.lexicon, IndexedLexicon)]
        self._language, self._sources = resources.language, sources
        self._matches = (
            read_metamap(metamap, sources)
            if metamap
            else [list(longest_matches(source, resources.stack)) for source in sources]
        )
        self.name = f"{'MetaMap' if metamap else 'Longest match'} + {'CHV' if self._chv else 'preferred names'}"

    def outputs(self, setting: Tuned) -> list[str]:
        def edits(source: str, matches: list[Match]) -> Iterator[tuple[int, int, str]]:
            for start, end, concept, name in matches:
                if any(self._language.is_rare(token, setting.threshold) for token in tokenise(source[start:end])):
                    consumer_names = (wording.text for chv in self._chv for wording in chv.wordings(concept))
                    yield start, end, next(consumer_names, name)

        return [
            splice(source, spaced(source, edits(source, found)))
            for source, found in zip(self._sources, self._matches, strict=True)
        ]


def longest_matches(sentence: str, stack: Stack) -> Iterator[Match]:
    """Find the longest known phrases from left to right, each with its best-ranked concept."""
    tokens, first = tokenise(sentence), 0
    while first < len(tokens):
        longest, concept = first + 1, None
        for after in range(first + 1, len(tokens) + 1):
            key, written = exact_key(tokens[first:after]), sentence[tokens[first].start : tokens[after - 1].end]
            fitting = [one.concept for one in stack.senses(key) if one.concept.spelling in ("", written)]
            if fitting and SLOT not in key:
                longest, concept = after, fitting[0]
            if not stack.continues(key):
                break
        if concept and concept.wordings:
            yield Match(tokens[first].start, tokens[longest - 1].end, concept.id, concept.wordings[0].text)
        first = longest


def read_metamap(path: Path, sources: Sequence[str]) -> list[list[Match]]:
    """Read MetaMap's matches for each source.

    It may print its own command first, and one JSON object for each input.
    """
    text = "\n".join(read_lines(path))
    with expecting_layout(path, _RERUN):
        try:
            documents = [
                document["Document"]
                for opening in re.finditer(r'\{\s*"AllDocuments"', text)
                for document in json.JSONDecoder().raw_decode(text, opening.start())[0]["AllDocuments"]
            ]
            found = [sorted(_mapped(document)) for document in documents]
        except ValueError as error:
            raise UserError(f"{path} is not MetaMap's JSON ({error}). {_RERUN}") from error
        if len(documents) != len(sources):
            raise UserError(f"{path} has {len(documents)} documents for {len(sources)} sentences. {_RERUN}")
        for number, (source, document, matches) in enumerate(zip(sources, documents, found, strict=True), 1):
            quoted = all(one.get("UttText", "").strip() in source for one in document["Utterances"])
            if not quoted or any(match.end > len(source) for match in matches):
                raise UserError(f"{path}: document {number} is not about the sentence {source!r}. {_RERUN}")
    return found


def _mapped(document: dict[str, Any]) -> Iterator[Match]:
    for utterance in document["Utterances"]:
        for phrase in utterance["Phrases"]:
            for mapping in phrase["Mappings"][:1]:  # the best comes first
                for candidate in mapping["MappingCandidates"]:
                    if len(pieces := candidate["ConceptPIs"]) == 1:  # the paper ignores a match with gaps
                        start, length = int(pieces[0]["StartPos"]), int(pieces[0]["Length"])
                        yield Match(start, start + length, candidate["CandidateCUI"], candidate["CandidatePreferred"])
