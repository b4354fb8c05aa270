"""Drug names, which are never replaced."""

from collections.abc import Iterable, Sequence

from nmt_simplify.lexical.tokens import Token, exact_key, term_key

_LONGEST_NAME = 4  # tokens
_SHORTEST_PREFIX = 2  # letters before a stem


class Drugs:
    """A list of drug names, which finds them among a line's tokens."""

    def __init__(self, entries: Iterable[str]) -> None:
        """Each is a name, a stem of generic names such as `-olol`, or an addition to any name such as `+xl`."""
        self.entries = [entry.strip() for entry in entries if entry.strip()]
        self._stems = tuple(entry[1:] for entry in self.entries if entry.startswith("-"))
        self._additions = {term_key(entry[1:]) for entry in self.entries if entry.startswith("+")}
        self._names = {term_key(entry) for entry in self.entries if not entry.startswith(("-", "+"))}
        self._openings = {name.split()[0] for name in self._names if " " in name}

    def __contains__(self, word: str) -> bool:
        return word.replace("-", " ") in self._names or word[_SHORTEST_PREFIX:].endswith(self._stems)

    def places(self, tokens: Sequence[Token]) -> set[int]:
        found = {place for place, token in enumerate(tokens) if token.key in self}
        for start, token in enumerate(tokens):
            if token.key in self._openings:
                for end in range(start + 2, min(start + _LONGEST_NAME, len(tokens)) + 1):
                    if exact_key(tokens[start:end]) in self._names:
                        found.update(range(start, end))
        return found | {
            place + 1 for place in found if place + 1 < len(tokens) and tokens[place + 1].key in self._additions
        }
