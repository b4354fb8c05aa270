"""The stages that make a lexical model: its lexicons, its language model, then its tuned setting."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from data_prep.corpora import Source
from data_prep.errors import naming
from data_prep.files import read_lines
from data_prep.progress import track
from data_prep.readers import read_rows
from data_prep.text import sentence_key
from nmt_simplify.lexical.babel_fish import BabelFish, Resources
from nmt_simplify.lexical.drugs import Drugs
from nmt_simplify.lexical.lexicons.lexicon import Layer, Stack
from nmt_simplify.lexical.lexicons.uts import api_key, service_url
from nmt_simplify.lexical.ngrams.arpa import read_arpa, write_arpa
from nmt_simplify.lexical.patient_language import learn_language, load_language, sentences
from nmt_simplify.lexical.settings import LexicalSettings, LexiconSource, Method, Tuned
from nmt_simplify.lexical.stored import LANGUAGE_MODEL, contested_words, lexicon_folder, open_layer, store_lexicon
from nmt_simplify.lexical.tuning import Trials
from nmt_simplify.pipeline.cache import Cache, Counts, funnel
from nmt_simplify.pipeline.sources import Sources, paths_of, read_test_set, without_paths


def locate_resources(settings: LexicalSettings, sources: Sources) -> LexicalSettings:
    """The settings with a real path for every file, and only the stack's lexicons."""
    lexicons = {name: settings.lexicons[name] for name in settings.stack}
    for name, lexicon in lexicons.items():
        if lexicon.kind == "uts":
            api_key()
        else:
            path = sources.file(f"lexical.lexicons.{name}", lexicon.file, or_folder=lexicon.kind == "table")
            lexicons[name] = replace(lexicon, file=str(path))
    return replace(
        settings,
        lexicons=lexicons,
        corpus=sources.group("lexical.corpus", settings.corpus, width=1),
        drugs=str(sources.file("lexical.drugs", settings.drugs)),
        arpa=settings.arpa and str(sources.file("lexical.arpa", settings.arpa)),
    )


class LexicalModel:
    def __init__(self, cache: Cache, settings: LexicalSettings, method: Method, held_out: Sequence[Source]) -> None:
        self._cache, self._settings, self._method = cache, settings, method
        self.folders: dict[str, Path] = {}  # by their names in a stored model
        layers = [self._lexicon(place, *named) for place, named in enumerate(settings.lexicons.items())]
        self.folders[LANGUAGE_MODEL] = self._language(sorted(contested_words(layers)), held_out)
        self.resources = Resources(settings.lang, load_language(self.folders[LANGUAGE_MODEL]), Stack(layers), method)
        # With the folders' content, what later stages depend on.
        self.identity = [settings.lang, method, [[layer.kind, layer.trust] for layer in layers], service_url()]

    def _lexicon(self, place: int, name: str, source: LexiconSource) -> Layer:
        lang, folder = self._settings.lang, Path()
        if source.kind != "uts":
            with naming(f"lexical.lexicons.{name}"):
                folder = self.folders[lexicon_folder(place)] = self._cache.stage(
                    "lexicon",
                    name,
                    [source.kind, source.encoding, lang],
                    [Path(source.file)],
                    lambda folder: {"out": store_lexicon(folder, source, lang)},
                ).folder
        earlier = [one.kind for one in self._settings.lexicons.values()][:place]
        return open_layer(folder, source, lang, self._method, earlier)

    def _language(self, contested: list[str], held_out: Sequence[Source]) -> Path:
        settings, method, corpus = self._settings, self._method, list(self._settings.corpus.values())
        kept, dropped = 0, Counter[str]()

        def unreserved() -> Iterator[str]:
            nonlocal kept
            reserved = {sentence_key(text) for source in held_out for row in read_rows(source) for text in row}
            for source in corpus:
                for sentence in sentences(row[0] for row in track(read_rows(source), "reading the corpus")):
                    if sentence_key(sentence) in reserved:
                        dropped["in a test set"] += 1
                    else:
                        kept += 1
                        yield sentence

        def build(folder: Path) -> Counts:
            drugs = Drugs(read_lines(Path(settings.drugs)))
            ready = read_arpa(Path(settings.arpa)) if settings.arpa else None
            language = learn_language(unreserved(), drugs, method.order, method.word_classes, set(contested), ready)
            language.save(folder)
            if settings.write_arpa:
                write_arpa(folder / "model.arpa", language.ngrams)
            return funnel(kept, dropped) | {"tokens": sum(language.frequencies.values())}

        readings = list(map(without_paths, [*corpus, *held_out]))
        identity = [readings, len(corpus), method.order, method.word_classes, contested, settings.write_arpa]
        inputs = [*paths_of(*corpus, *held_out), *(Path(file) for file in (settings.drugs, settings.arpa) if file)]
        return self._cache.stage("language", "corpus", identity, inputs, build).folder

    def tuned(self, dev_sets: dict[str, Source]) -> BabelFish:
        if self._method.fixed:
            return BabelFish(self.resources, self._method.fixed)
        name = self._settings.tune_on or next(iter(dev_sets))
        sources, references = read_test_set(dev_sets[name])

        def build(_: Path) -> Counts:
            trials = Trials(lambda setting: BabelFish(self.resources, setting).simplify(sources), sources, references)
            best = trials.best(self._method)
            return {
                "in": len(sources),
                "tuned": asdict(best),
                "sari": trials.measures.scores(trials.counts(best))["sari"],
            }

        identity = [self.identity, sources, references]
        counts = self._cache.stage("tune", name, identity, list(self.folders.values()), build).counts
        return BabelFish(self.resources, Tuned(**counts["tuned"]))
