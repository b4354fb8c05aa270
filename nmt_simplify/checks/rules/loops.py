"""Finds the repetition that a decoder falls into."""

import re

_WORD = re.compile(r"\w+")
_STUTTER = re.compile(r"([^\W\d_]{2,12}?)\1{2,}|([^\W\d_])\2{4,}")
_LONGEST_PHRASE = 30


def find_loops(text: str) -> set[str]:
    """Find one or two words three times running, a longer phrase twice, or letters three times within a word."""
    words = _WORD.findall(text.lower())
    loops = {stutter[0] for stutter in _STUTTER.finditer(" ".join(words))}
    if len(set(words)) == len(words):
        return loops
    for length in range(1, min(_LONGEST_PHRASE, len(words) // 2) + 1):
        needed, run = (2 * length if length <= 2 else length), 0
        for place in range(length, len(words)):
            run = run + 1 if words[place] == words[place - length] else 0
            if run == needed:
                loops.add(" ".join(words[place - length + 1 : place + 1]))
    return loops
