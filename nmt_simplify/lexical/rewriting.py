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

# The start and end of some characters of a line, and their new text.
Splice = tuple[int, int, str]


def replacement_edits(
    line: Line, replacements: Iterable[tuple[Term, Candidate]], capitals: Set[int], grammar: str | None
) -> list[Splice]:
    """Return the edits that put the replacements into the line.

    `capitals` has the places of ordinary words in capitals. `grammar` is the language whose articles agree.
    """
    shouted = bool(capitals) and line.text.isupper()

    def cased(term: Term, candidate: Candidate) -> Candidate:
        in_heading = {term.first - 1, term.after} <= capitals and line.span(term.first, term.after).isupper()
        return candidate._replace(text=candidate.text.upper()) if in_heading else candidate

    edits = _edits(line, ((term, cased(term, candidate)) for term, candidate in replacements), grammar)
    return spaced(line.text, ((start, end, text.upper() if shouted else text) for start, end, text in edits))


def spaced(line: str, edits: Iterable[Splice]) -> list[Splice]:
    """Return the edits, which come in order, with a space wherever words would run together. Overlaps are dropped."""
    result: list[Splice] = []
    tail, done = "", 0  # the last characters of the output so far, and how much of the line they account for
    for start, end, text in (*edits, (len(line), len(line), "")):
        if start < done:
            continue
        kept = line[done:start]
        if _run_together(tail, kept):
            result[-1], tail = (result[-1][0], done, f"{result[-1][2]} "), f"{tail} "
        tail = (tail + kept)[-2:]
        if _run_together(tail, text):
            text = f" {text}"
        result.append((start, end, text))
        tail, done = (tail + text)[-2:], end
    return result[:-1]


def splice(line: str, edits: Iterable[Splice]) -> str:
    """Make the edits, which come in order and do not overlap."""
    pieces, done = [], 0
    for start, end, text in edits:
        pieces += [line[done:start], text]
        done = end
    return "".join([*pieces, line[done:]])


def _run_together(before: str, after: str) -> bool:
    return bool(_RUN_TOGETHER.search(f"{before[-2:]}\0{after[:2]}"))


def _edits(line: Line, replacements: Iterable[tuple[Term, Candidate]], lang: str | None) -> Iterator[Splice]:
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
    """Return whether an abbreviation's last dot is also a full stop."""
    if following == len(line.tokens):
        return True
    word = line.tokens[following].text
    return word[0].isupper() and word[1:].islower()
