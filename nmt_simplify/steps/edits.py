"""The changes that turn a step's input into its output."""

import re
from dataclasses import dataclass
from itertools import accumulate, groupby
from os.path import commonprefix

# A word or a mark, with the space before it. Together the pieces cover the whole text.
_PIECE = re.compile(r"\s*(?:\w+(?:[-.,']\w+)*|\S)|\s+")


@dataclass(frozen=True)
class Edit:
    """The characters from `start` to `end` of the input, which read `old`, become `new`."""

    start: int
    end: int
    old: str
    new: str


def edits_between(before: str, after: str) -> list[Edit]:
    """Compare two texts word by word, and return the edits, in order, that turn the first into the second."""
    if before == after:
        return []
    from rapidfuzz.distance import Indel

    old_pieces, new_pieces = _PIECE.findall(before), _PIECE.findall(after)
    offsets = [0, *accumulate(map(len, old_pieces))]
    edits = []
    for unchanged, group in groupby(Indel.opcodes(old_pieces, new_pieces), lambda block: block.tag == "equal"):
        if unchanged:
            continue
        blocks = list(group)
        start, end = offsets[blocks[0].src_start], offsets[blocks[-1].src_end]
        old, new = before[start:end], "".join(new_pieces[blocks[0].dest_start : blocks[-1].dest_end])
        shared = commonprefix([old, new])
        space = len(shared) - len(shared.lstrip())
        edits.append(Edit(start + space, end, old[space:], new[space:]))
    return edits
