"""The ARPA text format, as KenLM and SRILM read and write it."""

import re
from array import array
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from data_prep.io.errors import UserError
from data_prep.io.files import read_lines, write_lines
from nmt_simplify.lexical.ngrams.model import SPECIALS, NgramModel, Order

_FIELD = re.compile(r"[^ \t]+")
_UNLISTED = -100  # KenLM's score for <unk> in a model without it


def write_arpa(path: Path, model: NgramModel) -> None:
    def lines() -> Iterator[str]:
        yield "\\data\\"
        yield from (f"ngram {length}={len(order.keys)}" for length, order in enumerate(model.orders, 1))
        contexts, size = [""], len(model.words)
        for length, order in enumerate(model.orders, 1):
            yield f"\n\\{length}-grams:"
            contexts = [f"{contexts[key // size]} {model.words[key % size]}" for key in order.keys.data]
            for ngram, probability, backoff in zip(contexts, order.probabilities, order.backoffs, strict=True):
                yield f"{probability:.7g}\t{ngram[1:]}" + (f"\t{backoff:.7g}" if backoff else "")
        yield "\n\\end\\"

    write_lines(path, lines())


class _Section:
    def __init__(self, length: int) -> None:
        self.length, self.ids, self.probabilities, self.backoffs = length, array("i"), array("f"), array("f")

    def add(self, fields: list[str], ids: dict[str, int]) -> None:
        if not self.length < len(fields) <= self.length + 2:
            raise ValueError(f"expected a score and {self.length} word(s)")
        words = fields[1 : self.length + 1]
        self.ids.extend(ids.setdefault(word, len(ids)) if self.length == 1 else ids[word] for word in words)
        self.probabilities.append(float(fields[0]))
        self.backoffs.append(float(fields[-1]) if len(fields) == self.length + 2 else 0)


def read_arpa(path: Path, encoding: str = "utf-8") -> NgramModel:
    ids = {word: number for number, word in enumerate(SPECIALS)}
    announced, sections = [], list[_Section]()
    for number, line in enumerate(read_lines(path, encoding), 1):
        fields = _FIELD.findall(line)
        if fields == [f"\\{len(sections) + 1}-grams:"]:
            sections.append(_Section(len(sections) + 1))
        elif fields == ["\\end\\"]:
            break
        elif sections and fields:
            try:
                sections[-1].add(fields, ids)
            except (ValueError, KeyError) as error:
                raise UserError(f"{path}, line {number}: no valid n-gram ({error!r}). Export it again.") from error
        elif size := re.match(r"\s*ngram\s+\d+\s*=\s*(\d+)", line):
            announced.append(int(size[1]))
    if not announced or announced != [len(section.probabilities) for section in sections]:
        raise UserError(f"{path} is no whole ARPA file: it lacks the n-grams that its header counts. Export it again.")
    for number in set(range(len(SPECIALS))) - set(sections[0].ids):
        sections[0].add([str(_UNLISTED), SPECIALS[number]], ids)
    orders: list[Order] = []
    for section in sections:
        orders.append(_sorted(section, orders, len(ids), path))
    return NgramModel(list(ids), orders)


def _sorted(section: _Section, lower: list[Order], size: int, path: Path) -> Order:
    first, *rest = np.array(section.ids, np.int64).reshape(-1, section.length).T
    keys = first
    for order, words in zip(lower, rest, strict=True):
        if not np.isin(keys, order.keys).all():
            raise UserError(f"{path} has a {section.length}-gram whose context is not listed. Export it unpruned.")
        keys = np.searchsorted(order.keys, keys) * size + words
    keys, ranking = np.unique(keys, return_index=True)
    return Order(keys, np.array(section.probabilities)[ranking], np.array(section.backoffs)[ranking])
