"""The stages that give a model its vocabulary."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from data_prep.controls import control_pieces
from data_prep.io.progress import track
from data_prep.pairs import read_pairs
from data_prep.subwords.vocabulary import SubwordSettings, Vocabulary, add_controls, learn_vocabulary
from nmt_simplify.engines.hub import revision
from nmt_simplify.engines.pretrained_codec import store_tokenizer
from nmt_simplify.engines.settings import EngineSettings
from nmt_simplify.engines.task import Bitext
from nmt_simplify.experiment.cache import Cache, Counts


def subword_stage(cache: Cache, model: str, train: Sequence[Bitext], tagged: bool, settings: SubwordSettings) -> Path:
    """Learn a model's subwords from its training text, and return their folder."""
    paths = list(dict.fromkeys(bitext.path for bitext in train))
    tags = sorted({bitext.direction.tag for bitext in train}) if tagged else []

    def targets(tag: str) -> Iterator[str]:
        return (target for bitext in train if bitext.direction.tag == tag for _, target in bitext)

    def build(folder: Path) -> Counts:
        sentences = [side for path in paths for pair in read_pairs(path) for side in (pair.source, pair.target)]
        by_tag = {tag: targets(tag) for tag in tags}
        learn_vocabulary(track(sentences, "counting words"), by_tag, settings, folder, model)
        return {"in": len(sentences), "out": len(Vocabulary(folder).pieces)}

    readings = [[bitext.direction.tag, bitext.reverse] for bitext in train] if tagged else []
    return cache.stage("subword", model, [settings.method, settings.size, readings], paths, build).folder


def controls_stage(cache: Cache, model: str, vocabulary: Path, features: Sequence[str]) -> Path:
    """Return a copy of the vocabulary that also has the control tokens."""
    pieces = control_pieces(features)

    def build(folder: Path) -> Counts:
        shutil.copytree(vocabulary, folder, dirs_exist_ok=True)
        add_controls(folder, pieces)
        return {"out": len(pieces)}

    return cache.stage("control pieces", model, pieces, [vocabulary], build).folder


def tokenizer_stage(cache: Cache, model: str, engine: EngineSettings, languages: Sequence[str]) -> Path:
    """Return a folder with a pretrained model's own tokenizer."""

    def build(folder: Path) -> Counts:
        store_tokenizer(engine, languages, folder)
        return {}

    name, files = pretrained_identity(engine)
    return cache.stage("tokenizer", model, [name, engine.prompt, engine.languages, languages], files, build).folder


def pretrained_identity(engine: EngineSettings) -> tuple[str, list[Path]]:
    """Return, for a cache key, the name and revision of a model on the hub, or a local model's files."""
    if not engine.kind.pretrained:
        return "", []
    if Path(engine.model).is_dir():
        return "a folder", [Path(engine.model)]
    return f"{engine.model}@{revision(engine.model)}", []
