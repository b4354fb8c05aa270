"""A lexical model's folder, and the two models that ship with the package."""

from collections.abc import Sequence
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from data_prep.io.errors import UserError
from data_prep.io.files import read_json, read_lines
from nmt_simplify.lexical.babel_fish import BabelFish, Resources
from nmt_simplify.lexical.drugs import Drugs
from nmt_simplify.lexical.lexicons.formats import read_atoms
from nmt_simplify.lexical.lexicons.index import IndexedLexicon, build_index
from nmt_simplify.lexical.lexicons.lexicon import CURATED, Layer, Lexicon, Stack, default_trust
from nmt_simplify.lexical.lexicons.table import TableLexicon, load_table, read_tables, read_user_sheet
from nmt_simplify.lexical.lexicons.uts import UtsLexicon
from nmt_simplify.lexical.patient_language import learn_language, load_language, sentences
from nmt_simplify.lexical.settings import Grid, LexiconSource, Method, Tuned
from nmt_simplify.resources import BUNDLED

LANGUAGE_MODEL, ARPA_EXPORT = "language", "model.arpa"
_TABLE, _INDEX = "table.json", "index.sqlite"


def lexicon_folder(place: int) -> str:
    return f"lexicon-{place + 1}"


def store_lexicon(folder: Path, source: LexiconSource, lang: str) -> int:
    """Returns the number of its terms."""
    path = Path(source.file)
    if source.kind in CURATED:
        table = (read_user_sheet if source.kind == "sheet" else read_tables)(path, source.encoding)
        table.save(folder / _TABLE)
        count = len(table.entries)
    else:
        count = build_index(folder / _INDEX, read_atoms(source.kind, path, source.encoding, lang))
    if not count:
        raise UserError(f"{path} has no terms in the language {lang!r}. Check the file, and the lexicon's `kind`.")
    return count


def open_layer(folder: Path, source: LexiconSource, lang: str, method: Method, earlier: Sequence[str] = ()) -> Layer:
    """Open a stored lexicon as a layer. `earlier` has the kinds above it in its stack."""
    lexicon: Lexicon
    if source.kind == "uts":
        lexicon = UtsLexicon(lang, method.k or max(method.grid.k))
    elif source.kind in CURATED:
        lexicon = load_table(folder / _TABLE)
    else:
        lexicon = IndexedLexicon(folder / _INDEX)
    return Layer(lexicon, source.kind, source.trust or default_trust(source.kind, earlier))


def contested_words(layers: Sequence[Layer]) -> set[str]:
    tables = [layer.lexicon for layer in layers if isinstance(layer.lexicon, TableLexicon)]
    return {word for table in tables for word in table.contested_words()}


def describe(model: BabelFish) -> dict[str, Any]:
    """Return what `load_model` needs beside the folder."""
    lexicons = [{"kind": layer.kind, "trust": layer.trust} for layer in model.resources.stack.layers]
    settings = {"lang": model.resources.lang, "method": asdict(model.resources.method), "tuned": asdict(model.tuned)}
    return settings | {"lexicons": lexicons}


def model_files(folder: Path) -> list[Path]:
    """Return the files that `load_model` reads."""
    return [path for path in sorted(folder.rglob("*")) if path.is_file() and path.name != ARPA_EXPORT]


def load_model(folder: Path, description: dict[str, Any]) -> BabelFish:
    lang, method = description["lang"], _method(description["method"])
    layers = [
        open_layer(folder / lexicon_folder(place), LexiconSource(one["kind"], trust=one["trust"]), lang, method)
        for place, one in enumerate(description["lexicons"])
    ]
    resources = Resources(lang, load_language(folder / LANGUAGE_MODEL), Stack(layers), method)
    return BabelFish(resources, Tuned(**description["tuned"]))


def load_bundled(lang: str) -> BabelFish:
    """Build a bundled model afresh from its text files, which takes well under a second."""
    folder = BUNDLED / f"lexical_{lang}"
    method = _method(yaml.safe_load(files("nmt_simplify.conf").joinpath("babelfish/extended.yaml").read_bytes()))
    layers = [Layer(read_tables(folder / "lexicon"), "table", default_trust("table"))]
    corpus = (line for path in sorted((folder / "corpus").glob("*.txt")) for line in read_lines(path))
    drugs = Drugs(read_lines(folder / "drugs.txt"))
    language = learn_language(sentences(corpus), drugs, method.order, method.word_classes, contested_words(layers))
    return BabelFish(Resources(lang, language, Stack(layers), method), Tuned(**read_json(folder / "tuned.json")))


def with_sheets(model: BabelFish, sheets: Sequence[Path], encoding: str = "utf-8") -> BabelFish:
    """Return the model with a user's sheets on top of its lexicons."""
    own = model.resources
    layers = [Layer(read_user_sheet(sheet, encoding), "sheet", default_trust("sheet")) for sheet in sheets]
    return BabelFish(Resources(own.lang, own.language, Stack([*layers, *own.stack.layers]), own.method), model.tuned)


def _method(stored: dict[str, Any]) -> Method:
    return Method(grid=Grid(**stored["grid"]), **{name: value for name, value in stored.items() if name != "grid"})
