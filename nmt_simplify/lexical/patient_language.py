"""What a patient-facing corpus teaches: how common each word is, and which words follow which."""

import math
import re
from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from data_prep.io.errors import UserError
from data_prep.io.files import read_json, write_json
from nmt_simplify.lexical.drugs import Drugs
from nmt_simplify.lexical.ngrams.kneser_ney import estimate
from nmt_simplify.lexical.ngrams.model import END, SPECIALS, START, UNKNOWN, NgramModel, load_ngrams
from nmt_simplify.lexical.tokens import Token, token_keys

NUMBER, DRUG = "<number>", "<drug>"
_SENTENCE_END = re.compile(r"(?<=[a-z0-9)][.?!])\s+(?=[A-Z])")


class PatientLanguage:
    """The word frequencies and the n-gram model of a corpus for patients."""

    def __init__(self, ngrams: NgramModel, frequencies: dict[str, int], counts: list[int], drugs: Drugs) -> None:
        """`frequencies` counts words as written, and `counts` the model's words, among which are the classes."""
        self.ngrams, self.frequencies, self.drugs = ngrams, frequencies, drugs
        self._counts, self._total = counts, sum(counts)

    def is_rare(self, token: Token, threshold: int) -> bool:
        return token.kind == "word" and self.frequencies.get(token.key, 0) < threshold

    def id(self, word: str) -> int:
        return _id(word, self.ngrams, self.drugs)

    def out_of_context(self, ids: Sequence[int]) -> float:
        """Return the log probability of a phrase at a random place in the corpus."""
        # Not Kneser-Ney's unigrams: they measure how many contexts a word has, not how common it is.
        first = math.log10(max(self._counts[ids[0]], 0.5) / self._total)
        return first + self.ngrams.extend(self.ngrams.step((), ids[0])[1], ids[1:])[0]

    def save(self, folder: Path) -> None:
        self.ngrams.save(folder)
        content = {"frequencies": self.frequencies, "counts": self._counts, "drugs": self.drugs.entries}
        write_json(folder / "words.json", content)


def load_language(folder: Path) -> PatientLanguage:
    stored = read_json(folder / "words.json")
    return PatientLanguage(load_ngrams(folder), stored["frequencies"], stored["counts"], Drugs(stored["drugs"]))


def sentences(paragraphs: Iterable[str]) -> Iterator[str]:
    return (sentence for paragraph in paragraphs for sentence in _SENTENCE_END.split(paragraph) if sentence.strip())


def learn_language(
    corpus: Iterable[str],
    drugs: Drugs,
    order: int,
    word_classes: bool,
    needed: Collection[str] = (),
    ngrams: NgramModel | None = None,
) -> PatientLanguage:
    """Learn word frequencies and an n-gram model from the sentences.

    With `word_classes`, numbers, drugs, and words seen once are one word each, except for the `needed` words.
    Given `ngrams`, only the frequencies are learned.
    """
    seen = {word: number for number, word in enumerate(SPECIALS)}
    stream = array("i")
    for sentence in corpus:
        stream.extend([START, *(seen.setdefault(word, len(seen)) for word in token_keys(sentence)), END])
    if not stream:
        raise UserError("The patient-facing corpus has no text. Check lexical.corpus.")
    text = np.array(stream, np.int64)
    frequencies = dict(zip(seen, np.bincount(text).tolist(), strict=True))
    if ngrams is None:
        words = {word: number for number, word in enumerate(SPECIALS)}
        folded = (
            _class(word, drugs) or (word if count > 1 or word in needed or word in SPECIALS else SPECIALS[UNKNOWN])
            for word, count in frequencies.items()
        )
        text = np.array([words.setdefault(word, len(words)) for word in (folded if word_classes else seen)])[text]
        ngrams = estimate(list(words), text, order)
    else:
        text = np.array([_id(word, ngrams, drugs) for word in seen])[text]
    counts = np.bincount(text, minlength=len(ngrams.words)).tolist()
    return PatientLanguage(ngrams, {word: frequencies[word] for word in seen if word not in SPECIALS}, counts, drugs)


def _class(word: str, drugs: Drugs) -> str:
    return NUMBER if word[-1].isnumeric() else DRUG if word in drugs else ""


def _id(word: str, ngrams: NgramModel, drugs: Drugs) -> int:
    return ngrams.ids[word] if word in ngrams.ids else ngrams.ids.get(_class(word, drugs), UNKNOWN)
