"""The stages that give a zero-shot model pairs within its own language."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from html import unescape
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import TypeVar

from data_prep.corpora import DataSettings, Source
from data_prep.io.progress import track
from data_prep.mixing import FilterSettings, simplification_pairs
from data_prep.noise import add_noise
from data_prep.pairs import Pair, read_pairs, write_pairs
from data_prep.readers import read_rows
from data_prep.splits import keys_of
from data_prep.text import TextSettings, normalise, sentence_key
from nmt_simplify.checks.findings import TextPair
from nmt_simplify.checks.rules.check import RULES_VERSION, check_rules
from nmt_simplify.documents.running_text import sentence_spans, sentences_at
from nmt_simplify.engines.decoder import Decoder, decoder_files
from nmt_simplify.engines.settings import DecodeSettings
from nmt_simplify.engines.task import Bitext, Direction
from nmt_simplify.experiment.cache import Cache, Counts, funnel
from nmt_simplify.experiment.stages.clean import PAIRS
from nmt_simplify.experiment.stages.sources import paths_of, without_paths
from nmt_simplify.experiment.stages.split import bitexts, reserved_keys, split_file
from nmt_simplify.settings.schema import AugmentSettings
from nmt_simplify.systems.plan import direction_of

log = logging.getLogger(__name__)

T = TypeVar("T")
_LEAST_WORDS = 3  # fewer are titles, terms and markup
_BLOCK = 5000


def taught_directions(data: DataSettings, settings: AugmentSettings) -> list[Direction]:
    """Return the directions in which the synthetic pairs need a model to translate."""
    backwards = _route_backwards(data) if settings.backtranslate else []
    into_goal = _into_goal_language(data) if settings.translate else []
    return list(dict.fromkeys([*backwards, *into_goal]))


def _route_backwards(data: DataSettings) -> list[Direction]:
    return [direction_of(data, source, target) for source, target in pairwise(data.route[::-1])]


def _into_goal_language(data: DataSettings) -> list[Direction]:
    """For the complex side of the route's simplification pairs, and for the simple side."""
    return [direction_of(data, data.route[1], data.route[0]), direction_of(data, data.route[-2], data.route[-1])]


class Augmenter:
    """Makes each kind of synthetic pair. `teachers` has a model's folder for each of the `taught_directions`."""

    def __init__(
        self,
        cache: Cache,
        data: DataSettings,
        splits: Path,
        text: TextSettings,
        settings: AugmentSettings,
        teachers: Mapping[Direction, Path],
    ) -> None:
        self._cache, self._data, self._splits, self._text = cache, data, splits, text
        self._settings, self._teachers = settings, teachers
        self._goal = direction_of(data, data.route[0], data.route[-1])

    def bitexts(self) -> Iterator[Bitext]:
        """Make the pairs of each kind that has a weight."""
        settings, goal = self._settings, self._goal
        for variety in (goal.source, goal.target) if settings.denoise else ():
            yield Bitext(direction_of(self._data, variety, variety), self._denoised(variety), weight=settings.denoise)
        kinds = [
            (settings.backtranslate, self._backtranslated),
            (settings.translate, self._translated),
            (settings.ready_made, self._ready_made),
        ]
        yield from (Bitext(goal, make(), weight=weight) for weight, make in kinds if weight)

    def _denoised(self, variety: str) -> Path:
        def pairs(dropped: Counter[str]) -> Iterator[Pair]:
            generator = Random(self._data.seed)
            return (Pair(add_noise(text, generator), text, "") for text in self._monolingual(variety))

        return self._stage(f"denoising {variety}", pairs, self._running_text(variety))

    def _backtranslated(self) -> Path:
        """Real simple sentences as targets. Their sources are made by taking the route backwards."""
        backwards = _route_backwards(self._data)

        def pairs(dropped: Counter[str]) -> Iterator[Pair]:
            sources = targets = self._monolingual(self._goal.target)
            for direction in backwards:
                sources = self._translate(sources, direction)
            return self._faithful(zip(sources, targets, strict=True), dropped)

        return self._stage("back-translation", pairs, self._running_text(self._goal.target), backwards)

    def _translated(self) -> Path:
        """The route's simplification pairs, with each side taken into the goal's language."""
        data, goal = self._data, self._goal
        middle = direction_of(data, data.route[1], data.route[-2])
        directions = _into_goal_language(data)

        def pairs(dropped: Counter[str]) -> Iterator[Pair]:
            corpora = [(name, middle) for name in data.corpora_joining(middle.source, middle.target)]
            rows = (row for bitext in bitexts(corpora, data, self._splits, "train") for row in bitext)
            originals = self._sample([row[:2] for row in self._faithful(rows, dropped, middle.source_language)])
            sides = [self._translate([row[side] for row in originals], directions[side]) for side in (0, 1)]
            translations = []
            for original, translation in zip(originals, zip(*sides, strict=True), strict=True):
                translated_sides = [
                    TextPair(original[side], middle.source_language, translation[side], goal.source_language)
                    for side in (0, 1)
                ]
                if any(check_rules(translated_sides)):
                    dropped["mistranslated"] += 1
                else:
                    translations.append(translation)
            return self._faithful(translations, dropped)

        return self._stage("translated pairs", pairs, [], directions)

    def _ready_made(self) -> Path:
        def pairs(dropped: Counter[str]) -> Iterator[Pair]:
            rows = (row for source in self._data.ready_made.values() for row in read_rows(source))
            return self._faithful(self._sample([tuple(map(self._normalised, row)) for row in rows]), dropped)

        return self._stage("ready-made pairs", pairs, list(self._data.ready_made.values()))

    def _stage(
        self,
        name: str,
        make: Callable[[Counter[str]], Iterable[Pair]],
        sources: Sequence[Source],
        taught: Sequence[Direction] = (),
    ) -> Path:
        def build(folder: Path) -> Counts:
            dropped: Counter[str] = Counter()

            def unseen() -> Iterator[Pair]:
                for pair in make(dropped):
                    if keys_of([pair]).isdisjoint(self._held_out):
                        yield pair
                    else:
                        dropped["in a dev or test set"] += 1

            return funnel(write_pairs(folder / PAIRS, unseen()), dropped)

        data, settings = self._data, self._settings
        rules = [settings.sentences, settings.min_overlap, self._text, RULES_VERSION, data.seed, data.varieties]
        identity = [name, rules, data.route, list(map(without_paths, sources)), sorted(self._held_out)]
        models = [file for direction in taught for file in decoder_files(self._teachers[direction])]
        inputs = [self._splits, *paths_of(*sources), *models]
        made = self._cache.stage("augment", name, identity, inputs, build)
        if not made.counts["out"]:
            log.warning("augment: no pair of the %s is usable, so training goes on without them.", name)
        return made.folder / PAIRS

    def _monolingual(self, variety: str) -> list[str]:
        """The variety's side of its corpora, and its running text."""
        data, sentences = self._data, []
        for name, corpus in data.corpora.items():
            for side in (side for side, one in enumerate((corpus.source, corpus.target)) if one == variety):
                pairs = read_pairs(split_file(self._splits, name, "train"))
                sentences += [pair[side] for pair in pairs if not corpus.parts[pair.part].terms]
        for (line,) in (row for source in self._running_text(variety) for row in read_rows(source)):
            text = unescape(line)
            sentences += map(self._normalised, sentences_at(text, sentence_spans(text, data.varieties[variety])))
        usable = (one for one in sentences if len(one.split()) >= _LEAST_WORDS)
        return self._sample(list(dict.fromkeys(one for one in usable if sentence_key(one) not in self._held_out)))

    def _running_text(self, variety: str) -> list[Source]:
        return [self._data.monolingual[variety]] if variety in self._data.monolingual else []

    def _faithful(self, rows: Iterable[Sequence[str]], dropped: Counter[str], language: str = "") -> Iterator[Pair]:
        language, pairs = language or self._goal.source_language, (Pair(row[0], row[1], "") for row in rows)
        simplifying = list(simplification_pairs(pairs, FilterSettings(True, self._settings.min_overlap), dropped))
        findings = check_rules([TextPair(pair.source, language, pair.target, language) for pair in simplifying])
        for pair, found in zip(simplifying, findings, strict=True):
            if found or not (pair.source and pair.target):
                dropped["unfaithful"] += 1
            else:
                yield pair

    def _translate(self, sentences: Sequence[str], direction: Direction) -> list[str]:
        decoder = Decoder(self._teachers[direction], DecodeSettings(beam_size=1))
        starts = track(range(0, len(sentences), _BLOCK), f"translating {direction.name}")
        outputs = (one for start in starts for one in decoder.translate(sentences[start : start + _BLOCK], direction))
        return [normalise(output, direction.target_language, self._text) for output in outputs]

    def _sample(self, items: list[T]) -> list[T]:
        return Random(self._data.seed).sample(items, min(len(items), self._settings.sentences))

    def _normalised(self, text: str) -> str:
        return normalise(text, self._goal.source_language, self._text)

    @cached_property
    def _held_out(self) -> set[str]:
        splits = (split_file(self._splits, name, split) for name in self._data.corpora for split in ("dev", "test"))
        return reserved_keys(self._data) | keys_of(pair for path in splits for pair in read_pairs(path))
