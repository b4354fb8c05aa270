"""Finds the sentences of running text, so that others can be put in their places."""

import re
from collections.abc import Iterator, Sequence

Span = tuple[int, int]

_LINE = re.compile(r"[^\n]+")
_MARKER = re.compile(r"\s*(?:(?:[-–*•·▪●■◦>]|#+|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-z])[.)])\s+(?=\S))*")
_CLOSED = re.compile(r"[.!?:][\"'”’)\]]*$")
_GOES_ON = re.compile(r"[(\[]?[a-zà-öø-ÿµ,;](?![A-Z])")  # but pH and mRNA can open a sentence
_ELISION = re.compile(r"\s['’]$")
# Those of medical text that sentencex lacks.
_ABBREVIATION = re.compile(r"\b(?:approx|evt|incl|excl|mevr|dhr|mw|o\.a|vit|tabl?|caps)\.$", re.IGNORECASE)
_MONTH = re.compile(r"\b(?:jan|febr?|mrt|apr|jun|jul|aug|sept?|o[ck]t|nov|dec)\.$", re.IGNORECASE)
_WRAPPED_WIDTH = 60  # a shorter line before a capital is a heading


def sentence_spans(text: str, language: str) -> list[Span]:
    """Return where each sentence starts and ends, in order. Between them lie only white space and list markers."""
    return [span for start, end in _blocks(text) for span in _sentences(text, start, end, language)]


def sentences_at(text: str, spans: Sequence[Span]) -> list[str]:
    return [" ".join(text[start:end].split()) for start, end in spans]


def put_back(text: str, spans: Sequence[Span], replacements: Sequence[str]) -> str:
    """Replace each sentence of the text by its output. A sentence that has not changed keeps its line breaks."""
    parts, done = [], 0
    for (start, end), old, new in zip(spans, sentences_at(text, spans), replacements, strict=True):
        parts += [text[done:start], text[start:end] if new == old else new]
        done = end
    return "".join([*parts, text[done:]])


def continues(line: str, following: str) -> bool:
    """Return whether a sentence may run from the one line into the next."""
    return bool(line.strip() and following.strip()) and len(_blocks(f"{line}\n{following}")) == 1


def _blocks(text: str) -> list[Span]:
    """Paragraphs, headings and list items. A line that is wrapped within a sentence joins the next."""
    blocks: list[Span] = []
    previous, previous_end = "", 0
    for line in _LINE.finditer(text):
        marker = next(_MARKER.finditer(line[0]))[0]
        if not (content := line[0][len(marker) :].rstrip()):
            continue
        start = line.start() + len(marker)
        end = start + len(content)
        follows = bool(blocks) and line.start() == previous_end + 1 and not marker.strip()
        if follows and _wrapped(previous, content):
            start = blocks.pop()[0]
        blocks.append((start, end))
        previous, previous_end = content, line.end()
    return blocks


def _wrapped(line: str, following: str) -> bool:
    if _CLOSED.search(line):
        return line.endswith(".") and _belong_together(line, following)
    return len(line) >= _WRAPPED_WIDTH or bool(_GOES_ON.match(following))


def _sentences(text: str, start: int, end: int, language: str) -> Iterator[Span]:
    from sentencex import get_sentence_boundaries

    block = text[start:end].replace("\n", " ")
    cuts = [0]
    for found in get_sentence_boundaries(language, block)[1:]:
        cut = found["start_index"]
        cut -= bool(_ELISION.search(block[max(0, cut - 2) : cut]))  # it takes the mark of 's Avonds for a closing quote
        before, after = block[cuts[-1] : cut], block[cut : cut + 20].lstrip()
        spaced = block[cut - 1].isspace() or block[cut].isspace()
        if spaced and before.strip() and after and not _belong_together(before.rstrip(), after):
            cuts.append(cut)
    for first, last in zip(cuts, [*cuts[1:], len(block)], strict=True):
        sentence = block[first:last]
        yield start + last - len(sentence.lstrip()), start + first + len(sentence.rstrip())


def _belong_together(before: str, after: str) -> bool:
    tail = before[-12:]
    if _ABBREVIATION.search(tail) and not (tail.lower().endswith(("tab.", "tabl.", "caps.")) and after[0].isupper()):
        return True
    return bool(_GOES_ON.match(after) or (_MONTH.search(tail) and after[0].isdigit()))
