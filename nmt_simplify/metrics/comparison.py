"""Systems and the trivial baselines on one test set: scores, intervals, paired tests and warnings."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from data_prep.io.errors import UserError
from nmt_simplify.checks.findings import TextPair, in_words
from nmt_simplify.checks.rules.check import check_rules
from nmt_simplify.metrics.baselines import BASELINES, unrelated
from nmt_simplify.metrics.measures import Measures, build_metrics
from nmt_simplify.metrics.resampling import SIGNIFICANCE_LEVEL, Resampler
from nmt_simplify.metrics.sari import Sari
from nmt_simplify.metrics.segments import build_segments, mixes_unicode_forms, with_outputs
from nmt_simplify.metrics.settings import ScoreSettings

_TRIVIAL = {
    "copy": "copying the source",
    "truncate": "cutting the source to 80% of its words",
    "unrelated": "printing an unrelated sentence",
}


class Comparison:
    """Scores some systems and the baselines on one test set, and tests their differences."""

    def __init__(
        self,
        sources: Sequence[str],
        systems: Mapping[str, Sequence[str]],
        references: Sequence[Sequence[str]],
        lang: str,
        settings: ScoreSettings,
        source_lang: str | None = None,
    ) -> None:
        if taken := systems.keys() & _TRIVIAL.keys():
            raise UserError(f"{min(taken)!r} is the name of a baseline. Give that system or file another name.")
        self.lang, self.source_lang, self.settings = lang, source_lang or lang, settings
        metrics = build_metrics(self.source_lang, lang, settings)
        first = build_segments(sources, next(iter(systems.values())), references)
        self.sources, self.references = [segment.source for segment in first], len(first[0].references)
        self.systems = list(systems)
        outputs = {**systems, self.systems[0]: [segment.output for segment in first]}  # it may have been an iterator
        outputs |= {name: baseline(self.sources) for name, baseline in BASELINES.items()}
        self.segments = {name: with_outputs(first, texts) for name, texts in outputs.items()}
        self.features = [name for metric in metrics if metric.is_feature for name in metric.names]
        self.signatures = {name: metric.signature(self.references) for metric in metrics for name in metric.names}
        self._measures, self._resampler = Measures(metrics, self.segments), Resampler(settings.resamples, settings.seed)
        self._p_values: dict[frozenset[str], dict[str, float]] = {}
        self.scores = {name: self._measures.corpus_scores(name) for name in self.segments}

    @cached_property
    def intervals(self) -> dict[str, dict[str, tuple[float, float]]]:
        measures = self._measures
        return {
            system: dict(zip(measures.names, self._resampler.intervals(counts, measures.score_counts), strict=True))
            for system, counts in measures.counts.items()
        }

    def p_values(self, one: str, other: str) -> dict[str, float]:
        measures, pair = self._measures, frozenset((one, other))
        if pair not in self._p_values:
            values = self._resampler.p_values(measures.counts[one], measures.counts[other], measures.score_counts)
            self._p_values[pair] = dict(zip(measures.names, values, strict=True))
        return self._p_values[pair]

    def pairs(self) -> list[tuple[str, str]]:
        """Return each system with each later one, and with each baseline."""
        names = list(self.segments)
        return [(one, other) for place, one in enumerate(self.systems) for other in names[place + 1 :]]

    def sentences(self, system: str) -> list[dict[str, str | float]]:
        """Return a row for each sentence: its number, its texts, what it fails to keep, and its own scores."""
        segments = self.segments[system]
        findings = check_rules(
            [TextPair(source, self.source_lang, output, self.lang) for source, output, _ in segments]
        )
        scored = zip(segments, findings, self._measures.sentence_scores(system), strict=True)
        return [
            {
                "sentence": number,
                "source": source,
                "output": output,
                "problems": in_words(found),
                **scores,
            }
            for number, ((source, output, _), found, scores) in enumerate(scored, 1)
        ]

    @cached_property
    def warnings(self) -> list[str]:
        return [warning for system in self.systems for warning in self._warnings(system)]

    def _warnings(self, system: str) -> Iterator[str]:
        # Copying is hard to beat on BLEU within a language, and SARI says nothing about a translation.
        metric = "sari" if self.source_lang == self.lang else "bleu"
        rivals = {name: (self.scores[name][metric], self.p_values(system, name)[metric]) for name in BASELINES}
        if self.unrelated_sari is not None:
            counts = self._sari.counts
            p_values = self._resampler.p_values(counts[system], counts["unrelated"], self._sari.score_counts)
            rivals["unrelated"] = self.unrelated_sari, p_values[0]
        own = self.scores[system][metric]
        for name, (theirs, p_value) in rivals.items():
            figures = f"{metric.upper()} {own:.2f} against {theirs:.2f}"
            if own <= theirs:
                yield f"{system} is no better than {_TRIVIAL[name]}: {figures}."
            elif p_value >= SIGNIFICANCE_LEVEL:
                yield (
                    f"{system} is not shown to be better than {_TRIVIAL[name]}: {figures}, "
                    f"a gap that chance could explain (p = {p_value:.2f})."
                )
        if (faithful := self.scores[system]["faithful"]) < 50:
            yield f"{system} fails a faithfulness check in {100 - faithful:.0f}% of the sentences."
        if mixed := [number for number, one in enumerate(self.segments[system], 1) if mixes_unicode_forms(one)]:
            yield (
                f"The texts for {system} write an accent in two Unicode forms, first in sentence {mixed[0]}. "
                "Such words count as different: convert all files to NFC."
            )

    @cached_property
    def unrelated_sari(self) -> float | None:
        """What the wrong sentence scores. SARI rewards deletion, so that is often more than either baseline."""
        usable = self.source_lang == self.lang and len(self.sources) > 1
        return self._sari.corpus_scores("unrelated")["sari"] if usable else None

    @cached_property
    def _sari(self) -> Measures:
        wrong = with_outputs(self.segments["copy"], unrelated(self.sources))
        return Measures([Sari()], {name: self.segments[name] for name in self.systems} | {"unrelated": wrong})
