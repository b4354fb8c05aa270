"""The stage that learns word frequencies and an n-gram model from a corpus for patients."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from data_prep.corpora import Source
from data_prep.io.files import read_lines
from data_prep.io.progress import track
from data_prep.readers import read_rows
from data_prep.text import sentence_key
from nmt_simplify.experiment.cache import Cache, Counts, funnel
from nmt_simplify.experiment.stages.sources import paths_of, without_paths
from nmt_simplify.lexical.drugs import Drugs
from nmt_simplify.lexical.ngrams.arpa import read_arpa, write_arpa
from nmt_simplify.lexical.patient_language import learn_language, sentences
from nmt_simplify.lexical.settings import LexicalSettings, Method
from nmt_simplify.lexical.stored import ARPA_EXPORT


def language_stage(
    cache: Cache, settings: LexicalSettings, method: Method, contested: list[str], held_out: Sequence[Source]
) -> Path:
    """Return the language model's folder. No sentence of the `held_out` sets is learned from."""
    corpus = list(settings.corpus.values())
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
            write_arpa(folder / ARPA_EXPORT, language.ngrams)
        return funnel(kept, dropped) | {"tokens": sum(language.frequencies.values())}

    readings = list(map(without_paths, [*corpus, *held_out]))
    identity = [readings, len(corpus), method.order, method.word_classes, contested, settings.write_arpa]
    inputs = [*paths_of(*corpus, *held_out), *(Path(file) for file in (settings.drugs, settings.arpa) if file)]
    return cache.stage("language", "corpus", identity, inputs, build).folder
