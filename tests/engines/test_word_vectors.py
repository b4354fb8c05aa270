import gzip

import pytest

from data_prep.io.errors import UserError
from data_prep.subwords.vocabulary import Vocabulary
from nmt_simplify.engines.opennmt.word_vectors import read_word_vectors, vector_width

CLEAN = "TWEE 9 9\ntwee 1 2\nOne 3 4e-1\nabsent 5 6\n"


@pytest.fixture
def read(task, settings, tmp_path):
    def read(content, name="vectors.txt"):
        (path := tmp_path / name).write_bytes(content)
        model = settings("model=lstm", f"model.word_vectors=['{path}']").model
        vocabulary = Vocabulary(task.vocabulary)
        vectors = read_word_vectors(model.word_vectors, vocabulary)
        return vector_width(model), {vocabulary.decode([piece]): vector for piece, vector in vectors.items()}

    return read


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (CLEAN.encode(), "glove.txt"),
        (("4 2\n" + CLEAN.replace("\n", " \n")).encode(), "fasttext.vec"),
        (("4 2\n" + CLEAN + "\n").replace("\n", "\r\n").encode("utf-8-sig"), "patiënt (v2).txt"),
        (CLEAN.replace(" ", "\t").strip().encode(), "vectors.tsv"),
        (gzip.compress(CLEAN.encode(), mtime=0), "vectors.vec.gz"),
    ],
)
def test_vectors_as_they_are_published(read, content, name):
    assert read(content, name) == (2, {"twee": [1, 2], "one": [3, 0.4]})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no vector"),
        (b"1 2\ntwee \x00\x80\xff\x3f", "binary format"),
        (b"een 1 2\ntwee 1\n", "line 2: 'twee' has 1 numbers"),
        (b"twee 0,5 1,5\n", "line 1: .* other than numbers"),
        (b"deux 1 2\n", "language"),
    ],
)
def test_a_bad_file_is_named(read, content, message):
    with pytest.raises(UserError, match=message):
        read(content)
