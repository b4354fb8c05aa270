"""Puts replacements into a line, and copies the rest of it as it came."""

import re
from collections.abc import Iterable, Iterator, Set

from nmt_simplify.lexical.candidates import Candidate
from nmt_simplify.lexical.grammar import article
from nmt_simplify.lexical.terms import Line, Term
from nmt_simplify.lexical.tokens import DIGIT, WITHIN_NUMBER

_OPENS_SENTENCE = ("", ".", "!", "?", ":")
# At a seam: `10mg` and `w/food` need the spaces that their short forms did without, and two numbers must stay two.
_RUN_TOGETHER = re.compile(rf"(?:[^\W_]|%)\x00[^\W_]|{DIGIT}(?:{WITHIN_NUMBER}\x00|\x00{WITHIN_NUMBER}){DIGIT}")


def rewrite(line: Line, replacements: Iterable[tuple[Term, Candidate]], capitals: Set[int], grammar: str | None) -> str:
    """`capitals` has the places of ordinary words in capitals. `grammar` is the language whose articles agree."""
    shouted = bool(capitals) and line.text.isupper()

    def cased(term: Term, candidate: Candidate) -> Candidate:
        in_heading = {term.first - 1, term.after} <= capitals and line.span(term.first, term.after).isupper()
        return candidate._replace(text=candidate.text.upper()) if in_heading else candidate

    edits = _edits(line, ((term, cased(term, candidate)) for term, candidate in replacements), grammar)
    return splice(line.text, ((start, end, text.upper() if shouted else text) for start, end, text in edits))


def splice(line: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Each edit is a span of characters and its new text. They come in order."""
    pieces, done = [""], 0
    for start, end, text in edits:
        if start >= done:
            pieces += [line[done:start], text] if start > done else [text]
            done = end
    pieces.append(line[done:])
    result = ""
    for piece in pieces:
        result += " " * bool(_RUN_TOGETHER.search(f"{result[-2:]}\0{piece[:2]}")) + piece
    return result


def _edits(
    line: Line, replacements: Iterable[tuple[Term, Candidate]], lang: str | None
) -> Iterator[tuple[int, int, str]]:
    abbreviation_dot = None
    for term, candidate in replacements:
        text, first, last = candidate.text, line.tokens[term.first], line.tokens[term.after - 1]
        if lang and candidate.wording and (change := article(line, term, candidate.wording, text, lang)):
            old = line.tokens[change[0]]
            yield old.start, old.end, change[1].capitalize() if old.text[0].isupper() else change[1]
        opens = line.key(term.first - 1) in _OPENS_SENTENCE and term.first - 1 != abbreviation_dot
        # After a colon, an acronym's capitals say nothing about the sentence.
        if opens and first.text[0].isupper() and not (line.key(term.first - 1) == ":" and first.text.isupper()):
            text = text[0].upper() + text[1:]
        if last.key == ".":
            if ends_sentence(line, term.after):
                text += "."
            else:
                abbreviation_dot = term.after - 1
        yield first.start, last.end, text


def ends_sentence(line: Line, following: int) -> bool:
    """Whether an abbreviation's last dot is also a full stop."""
    if following == len(line.tokens):
        return True
    word = line.tokens[following].text
    return word[0].isupper() and word[1:].islower()
