from dataclasses import replace

import pytest

from nmt_simplify.lexical.babel_fish import BabelFish, Resources
from nmt_simplify.lexical.drugs import Drugs
from nmt_simplify.lexical.lexicons.lexicon import Stack
from nmt_simplify.lexical.patient_language import learn_language
from nmt_simplify.lexical.settings import LexiconSource, Tuned
from nmt_simplify.lexical.stored import contested_words, open_layer, store_lexicon


@pytest.fixture(scope="session")
def methods(settings):
    return {name: settings(f"babelfish={name}").babelfish for name in ("paper", "extended")}


@pytest.fixture
def layer(tmp_path_factory, methods):
    """A lexicon of some kind, from its text or from a path."""

    def build(kind, content, lang="en", name="lexicon.txt"):
        folder = tmp_path_factory.mktemp("lexicon")
        if isinstance(content, str):
            (folder / name).write_bytes(content.encode())
            content = folder / name
        source = LexiconSource(kind, str(content))
        store_lexicon(folder, source, lang)
        return open_layer(folder, source, lang, methods["extended"])

    return build


@pytest.fixture
def toy(methods):
    def build(layers, corpus, method="extended", threshold=2, k=5, r=1, lang="en", **switches):
        method = replace(methods[method], **switches)
        language = learn_language(
            corpus, Drugs(["-olol", "ms contin"]), 6, method.word_classes, contested_words(layers)
        )
        return BabelFish(Resources(lang, language, Stack(layers), method), Tuned(threshold, k, r))

    return build


@pytest.fixture(scope="session")
def mrconso():
    """Rows in the layout of UMLS, from a concept, a name and what differs from a plain English synonym."""

    def row(concept, text, preferred=False, lang="ENG", source="MSH", kind="SY", suppress="N"):
        status = ["P", "L1", "PF", "S1", "Y"] if preferred else ["S", "L1", "VO", "S1", "N"]
        return "|".join([concept, lang, *status, "A1", "", "", "", source, kind, "D1", text, "0", suppress, "", "\n"])

    return row
