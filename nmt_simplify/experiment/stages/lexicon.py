"""The stage that turns a lexicon's file into a table or an index."""

from pathlib import Path

from data_prep.io.errors import naming
from nmt_simplify.experiment.cache import Cache, Counts
from nmt_simplify.lexical.settings import LexiconSource
from nmt_simplify.lexical.stored import store_lexicon


def lexicon_stage(cache: Cache, name: str, source: LexiconSource, lang: str) -> Path:
    """Return a folder with the lexicon's terms in the language."""

    def build(folder: Path) -> Counts:
        return {"out": store_lexicon(folder, source, lang)}

    with naming(f"lexical.lexicons.{name}"):
        return cache.stage("lexicon", name, [source.kind, source.encoding, lang], [Path(source.file)], build).folder
