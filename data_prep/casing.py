"""Gives a lower-cased model's output its capitals back."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

_WORD = re.compile(r"([^\W\d_]+)")
_SENTENCE_END = re.compile(r"[.!?][\"')\]]* +[\"'(\[]*$")
# Tried only where a word starts: at every letter, a long word would take minutes.
_BEFORE_STOP = r"(?<![^\W\d_])([^\W\d_]+)\."
_BEFORE_LOWER_CASE = re.compile(rf"{_BEFORE_STOP}(?= [a-z])")
_BEFORE_CAPITAL = re.compile(rf"{_BEFORE_STOP}(?= [A-Z]|$)")


def learn_casing(sentences: Iterable[str]) -> dict[str, str]:
    """Return each word's usual form inside a sentence. Abbreviations also have an entry that ends in a full stop."""
    forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
    continues: Counter[str] = Counter()
    for sentence in sentences:
        for word, initial in _words(sentence):
            if not initial:
                forms[word.lower()][word] += 1
        continues.update(word.lower() for word in _BEFORE_LOWER_CASE.findall(sentence))
        continues.subtract(word.lower() for word in _BEFORE_CAPITAL.findall(sentence))
    usual = {word: counts.most_common(1)[0][0] for word, counts in forms.items()}
    return usual | {f"{word}.": f"{word}." for word, count in continues.items() if count > 1}


def restore_casing(output: str, source: str, language: str, usual: dict[str, str]) -> str:
    """Give a lower-cased output its casing back.

    Words from the source get the source's form, others their usual form, and each sentence a capital.
    """
    from_source: defaultdict[str, list[str]] = defaultdict(list)
    for word, initial in _words(source):
        # A capital that may only mark the start of a sentence stays if the word is unknown, as a brand name is.
        only_by_position = initial and word == _capitalise(word.lower(), language)
        from_source[word.lower()].append(usual.get(word.lower(), word) if only_by_position else word)
    abbreviations = {word.lower() for word in _BEFORE_LOWER_CASE.findall(source)}

    parts = _WORD.split(output)  # gaps at even places, words at odd ones
    after_elision = False
    for place, (word, initial) in zip(range(1, len(parts), 2), _words(output), strict=True):
        # In "Mg 5 mg" the first occurrence gets the first form.
        forms = from_source.get(word) or [usual.get(word, word)]
        form = forms.pop(0) if len(forms) > 1 else forms[0]
        previous = parts[place - 2].lower() if place > 1 else ""
        if parts[place - 1] == ". " and (previous in abbreviations or f"{previous}." in usual):
            initial = False
        elision = initial and len(word) == 1 and parts[place - 1].endswith("'")  # as in 's Avonds
        if (initial or after_elision) and not elision and form.islower():
            form = _capitalise(form, language)
        parts[place], after_elision = form, elision
    return "".join(parts)


def _words(text: str) -> Iterator[tuple[str, bool]]:
    """Each run of letters, and whether it may start a sentence."""
    parts = _WORD.split(text)
    for place in range(1, len(parts), 2):
        gap = parts[place - 1]
        first = place == 1 and not any(character.isalnum() for character in gap)
        yield parts[place], first or _SENTENCE_END.search(gap) is not None


def _capitalise(word: str, language: str) -> str:
    if word.startswith("µ"):  # its capital would read as M, for mega
        return word
    letters = 2 if language == "nl" and word.startswith("ij") else 1
    return word[:letters].upper() + word[letters:]
