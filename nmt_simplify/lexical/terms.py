"""Stage 1: finds the hard words of a line that a lexicon knows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nmt_simplify.lexical.lexicons.lexicon import INVENTORIES, Sense, Stack
from nmt_simplify.lexical.patient_language import PatientLanguage
from nmt_simplify.lexical.settings import Method
from nmt_simplify.lexical.tokens import SLOT, Token, exact_key, shorthand_key

_LONGEST_DOTTED = 6  # tokens, as in `b. i. d.`
_ORDINARY = 5  # uses in the corpus, from which a word in lower case is not taken for an abbreviation


class Term(NamedTuple):
    """A hard word or phrase, from the token `first` up to the token `after`, with its senses."""

    first: int
    after: int  # the place after its last token
    key: str
    senses: Sequence[Sense]


class Line:
    """A line of text with its tokens."""

    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self.text, self.tokens, self.keys = text, tokens, [token.key for token in tokens]

    def key(self, place: int) -> str:
        return self.tokens[place].key if 0 <= place < len(self.tokens) else ""

    def kind(self, place: int) -> str:
        return self.tokens[place].kind if 0 <= place < len(self.tokens) else ""

    def span(self, first: int, after: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[after - 1].end]

    def touching(self, place: int) -> bool:
        """Return whether no space precedes this token."""
        return 0 < place < len(self.tokens) and self.tokens[place - 1].end == self.tokens[place].start

    def joined(self, place: int, step: int) -> int | None:
        """Return the place of a word or number that forms one name with this token, as in `B12` or `IL-6`."""
        for other in place + step, place + 2 * step:
            if not self.touching(max(other, other - step)):
                break
            if self.kind(other) != "mark" or self.key(other) == "_":
                return other
            if self.key(other) != "-":
                break
        return None


class TermFinder:
    """Finds the terms of a line that are hard, and that a lexicon knows."""

    def __init__(self, language: PatientLanguage, stack: Stack, method: Method, threshold: int) -> None:
        self._language, self._stack, self._method, self._threshold = language, stack, method, threshold
        self._has_service = any(layer.kind == "uts" for layer in stack.layers)

    def is_rare(self, token: Token) -> bool:
        return self._language.is_rare(token, self._threshold)

    def terms(self, line: Line) -> list[Term]:
        """Return the line's hard terms, in order and without overlap. Where two overlap, the longer one wins."""
        drugs = self._language.drugs.places(line.tokens)
        found = [term for first in range(len(line.tokens)) for term in self._starting_at(line, first)]
        taken: set[int] = set()
        terms = []
        for term in sorted(found, key=lambda term: (term.first - term.after, -len(term.key))):
            places = range(term.first, term.after)
            if taken.isdisjoint(places) and drugs.isdisjoint(places) and self._stands_alone(line, term, taken):
                taken.update(places)
                terms.append(term)
        return sorted(terms)

    def _starting_at(self, line: Line, first: int) -> Iterator[Term]:
        method, stack = self._method, self._stack
        for after in range(first + 1, len(line.tokens) + 1):
            if after > first + 1 and not (method.phrases or method.shorthand and self._one_word(line, after)):
                return
            keys = self._keys(line, first, after)
            # Most words are no term, which is the quickest thing to find out. But a service may only get hard words.
            for key in keys if self._has_service else filter(stack.senses, keys):
                if senses := self._senses(key, line.span(first, after), self._is_hard(line, first, after)):
                    yield Term(first, after, key, senses)
                    break
            dotted = "." in line.keys[after - 1 : after + 1] and after - first < _LONGEST_DOTTED
            if not any(map(stack.continues, keys)) and not (method.shorthand and dotted):
                return

    def _keys(self, line: Line, first: int, after: int) -> Sequence[str]:
        words = line.keys[first:after]
        if "".join(words).isalpha():
            return [" ".join(words)]
        if SLOT in words:
            return []
        tokens = line.tokens[first:after]
        return list(dict.fromkeys([exact_key(tokens), *([shorthand_key(tokens)] if self._method.shorthand else [])]))

    def _senses(self, key: str, written: str, hard: bool) -> Sequence[Sense]:
        if not hard and not any(layer.kind == "sheet" and layer.lexicon.concepts(key) for layer in self._stack.layers):
            return []
        senses = self._stack.senses(key)
        written = written.replace(".", "")
        exact = [sense for sense in senses if sense.concept.spelling == written]
        senses = exact or [sense for sense in senses if not sense.concept.spelling]
        if self._method.shorthand and written[1:].islower() and self._language.frequencies.get(key, 0) >= _ORDINARY:
            senses = [sense for sense in senses if sense.layer.kind not in INVENTORIES]  # they list `him` and `pet`
        # Only a curated lexicon's terms may take in a number or a mark: UMLS has `5 mg` and `type 2` as concepts.
        plain = all(word.replace("'", "").replace(".", "").isalpha() for word in key.replace(" / ", " ").split())
        return senses if plain else [sense for sense in senses if sense.layer.curated]

    def _one_word(self, line: Line, after: int) -> bool:
        return line.touching(after - 1) or "number" in (line.kind(after - 2), line.kind(after - 1))

    def _is_hard(self, line: Line, first: int, after: int) -> bool:
        tokens = line.tokens[first:after]
        if any(map(self.is_rare, tokens)):
            return True
        if not self._method.shorthand or not self._threshold:
            return False
        if len(tokens) == 1 and tokens[0].kind == "word":
            # `OR` or `AS` is an abbreviation, unless the plain words around it are in capitals too.
            around = [token for token in line.tokens[max(first - 1, 0) : after + 1] if token != tokens[0]]
            shouted = any(token.in_capitals and not self.is_rare(token) for token in around)
            return tokens[0].in_capitals and not shouted
        return any(token.kind != "word" for token in tokens) and (len(tokens) > 1 or tokens[0].kind == "mark")

    def _stands_alone(self, line: Line, term: Term, taken: set[int]) -> bool:
        """A piece of a longer name is left, except for a dose written as one: `10mg`, `5mg-10mg`, `q4weeks`."""
        first, last = term.first, term.after - 1
        left = line.joined(first, -1) if line.kind(first) != "mark" else None
        right = line.joined(last, 1) if line.kind(last) != "mark" else None
        if left is None and right is None:
            return True
        if not self._method.shorthand:
            return False
        after_number = "number" in (line.kind(first - 1), line.kind(first))
        if right is not None and not (line.kind(last) == "number" or after_number and line.kind(right) == "number"):
            return False
        if left is None:
            return True
        if line.kind(first) == "number":
            return not line.touching(first) or line.kind(left) == "number" or line.kind(left - 1) == "number"
        in_name = line.touching(left) and line.kind(left - 1) == "word" and left not in taken
        countable = any(wording.plural for sense in term.senses for wording in sense.concept.wordings)
        acronym = line.tokens[first].in_capitals and not countable  # 5-FU
        return line.kind(left) == "number" and SLOT not in term.key and not in_name and not acronym
