"""Pretrained word vectors, in the text format of word2vec, GloVe and fastText."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from data_prep.io.errors import UserError
from data_prep.io.files import read_lines
from data_prep.subwords.vocabulary import SPECIALS, Vocabulary
from nmt_simplify.engines.settings import ModelSettings

_FORMAT = "model.word_vectors takes UTF-8 text with a word and its numbers on each line, not word2vec's binary format."


def vector_width(model: ModelSettings) -> int:
    """Return the width of the embeddings: that of the word vectors, if there are any."""
    widths = {len(_numbers(*next(_entries(Path(file))))) for file in model.word_vectors} or {model.width}
    if len(widths) > 1:
        raise UserError(f"The files of model.word_vectors have vectors of different widths: {sorted(widths)}.")
    if model.tie_embeddings and widths != {model.width}:
        raise UserError(f"With model.tie_embeddings, model.width must be {min(widths)}, as the word vectors' is.")
    return widths.pop()


def read_word_vectors(files: Sequence[str], vocabulary: Vocabulary) -> dict[str, list[float]]:
    """Return a vector for each piece that is a whole word. Its exact spelling wins, then the first in other casing."""
    spelled = {vocabulary.decode([piece]): piece for piece in vocabulary.pieces if piece not in SPECIALS}
    pieces = {word: encoded[0] for word in spelled if len(encoded := vocabulary.encode(word)) == 1}
    exact: dict[str, list[float]] = {}
    recased: dict[str, list[float]] = {}
    for file in files:
        width = None
        for place, word, numbers in _entries(Path(file)):
            width = width or len(numbers.split())
            for found, form in (exact, word), (recased, word.lower()):
                if form in pieces and pieces[form] not in found:
                    found[pieces[form]] = _numbers(place, word, numbers, width)
    if not recased and not exact:
        raise UserError("No word of model.word_vectors is in the model's vocabulary. Check the files' language.")
    return recased | exact


def _entries(path: Path) -> Iterator[tuple[str, str, str]]:
    """Each line's place, word and numbers. The line of counts that word2vec starts with is no entry."""
    found = False
    try:
        for number, line in enumerate(read_lines(path), 1):
            word, _, numbers = line.strip(" \t").replace("\t", " ").partition(" ")
            if numbers and (found or not (word + numbers).isdecimal()):
                found = True
                yield f"{path}, line {number}", word, numbers
    except UserError as error:
        raise UserError(f"Cannot read {path} ({error.__cause__ or error}). {_FORMAT}") from error
    if not found:
        raise UserError(f"{path} holds no vector. {_FORMAT}")


def _numbers(place: str, word: str, numbers: str, width: int | None = None) -> list[float]:
    try:
        vector = [float(number) for number in numbers.split()]
    except ValueError as error:
        raise UserError(f"{place}: {word!r} is followed by something other than numbers. {_FORMAT}") from error
    if width not in (None, len(vector)):
        raise UserError(f"{place}: {word!r} has {len(vector)} numbers, and the first word {width}. {_FORMAT}")
    return vector
