"""The faithfulness checks of one sentence, and the share of sentences that pass each."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from importlib.metadata import version

from nmt_simplify.metrics.faithfulness.language import other_language
from nmt_simplify.metrics.faithfulness.loops import find_loops
from nmt_simplify.metrics.faithfulness.negation import count_negations, negation_problem
from nmt_simplify.metrics.faithfulness.quantities import Quantity, find_quantities, in_units_of
from nmt_simplify.metrics.faithfulness.wordlists import words_of
from nmt_simplify.metrics.metric import Counts, Metric
from nmt_simplify.metrics.segments import Segment
from nmt_simplify.metrics.tokens import tokenize

# Raise it when a rule or a word list changes.
RULES_VERSION = 2


class Faithfulness(Metric):
    """Counts, for each name: 1 if the segment fails, and 1 if there was anything to check.

    Sentences without a number are thus left out of `numbers_kept`, where they would hide the losses.
    """

    def __init__(self, source_lang: str, lang: str) -> None:
        self._source_lang, self._lang = source_lang, lang
        self._knows_words = words_of(source_lang).known and words_of(lang).known
        negation = ["negation_kept"] if self._knows_words else []
        self.names = ("faithful", "numbers_kept", "units_kept", *negation, "right_language", "no_loops")

    def problems(self, source: str, output: str) -> dict[str, str]:
        """What is wrong in plain words, by the name of the check that fails."""
        return {name: problem for name, problem in self._check(source, output).items() if problem}

    def _check(self, source: str, output: str) -> dict[str, str]:
        """The checks that apply, each with its problem or an empty string."""
        results = {}
        before = find_quantities(source, self._source_lang)
        after = in_units_of(find_quantities(output, self._lang), before, self._lang)
        numbers = [[one._replace(unit=None) for one in side if one.value is not None] for side in (before, after)]
        if any(one.certain for side in numbers for one in side):
            results["numbers_kept"] = _describe("number", _lost(*numbers), _added(*numbers))
        doses = [[one for one in side if one.unit] for side in (before, after)]
        if any(one.certain for one in doses[0]):
            # Naming the unit of a bare number is no fault.
            bare = {one.value for one in before if one.certain and not one.unit}
            added = [one for one in _added(*doses) if one.value not in bare]
            results["units_kept"] = _describe("quantity", _lost(*doses), added)
        if self._knows_words:
            negations = count_negations(source, self._source_lang), count_negations(output, self._lang)
            if any(stated for stated, _ in negations):
                results["negation_kept"] = negation_problem(*negations)
        results["right_language"] = self._language_problem(source, output)
        loops = find_loops(output)
        results["no_loops"] = f"repeats “{min(new)}”" if loops and (new := loops - find_loops(source)) else ""
        return results

    def _language_problem(self, source: str, output: str) -> str:
        if any(map(str.isalnum, source)) and not any(map(str.isalnum, output)):
            return "empty"
        # A source full of Latin or brand names, or a part of one, may itself look foreign.
        within_language = self._source_lang == self._lang
        if within_language and set(tokenize(output)) <= set(tokenize(source)):
            return ""
        found = other_language(output, self._lang)
        if found is None or (within_language and found == other_language(source, self._lang)):
            return ""
        return f"language is {found}, not {self._lang}"

    def count(self, segments: Sequence[Segment]) -> list[Counts]:
        counts: list[Counts] = []
        for source, output, _ in segments:
            results = self._check(source, output)
            results["faithful"] = "".join(results.values())
            counts.append([int(flag) for name in self.names for flag in (bool(results.get(name)), name in results)])
        return counts

    def score_counts(self, totals: Counts) -> list[float]:
        pairs = zip(totals[::2], totals[1::2], strict=True)
        return [100 * (1 - failed / checked) if checked else 100.0 for failed, checked in pairs]

    def signature(self, reference_count: int) -> str:
        libraries = f"lingua:{version('lingua-language-detector')}|text2num:{version('text2num')}"
        return f"source:{self._source_lang}|output:{self._lang}|rules:{RULES_VERSION}|{libraries}"


def _key(quantity: Quantity) -> Hashable:
    return quantity.value, quantity.unit


def _lost(before: Sequence[Quantity], after: Sequence[Quantity]) -> list[Quantity]:
    """Counted, so that one of two equal numbers is missed too. A rate may be stated once for several doses."""
    available, lost = Counter(map(_key, after)), []
    for quantity in before:
        if quantity.certain and not available[_key(quantity)]:
            lost.append(quantity)
        elif quantity.certain and quantity.value is not None:
            available[_key(quantity)] -= 1
    return lost


def _added(before: Sequence[Quantity], after: Sequence[Quantity]) -> list[Quantity]:
    """Not counted, as splitting a sentence repeats its numbers."""
    known = set(map(_key, before))
    return [quantity for quantity in after if quantity.certain and _key(quantity) not in known]


def _describe(kind: str, lost: Iterable[Quantity], added: Iterable[Quantity]) -> str:
    lists = {"lost": ", ".join(dict.fromkeys(map(str, lost))), "added": ", ".join(dict.fromkeys(map(str, added)))}
    return "; ".join(f"{kind} {change}: {listed}" for change, listed in lists.items() if listed)
