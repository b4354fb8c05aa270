"""The rules on numbers, doses, negation, language and loops, as one check."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from data_prep.tokens import tokenize
from nmt_simplify.checks.findings import Finding, TextPair
from nmt_simplify.checks.rules.language import other_language
from nmt_simplify.checks.rules.loops import find_loops
from nmt_simplify.checks.rules.negation import count_negations, negation_problem
from nmt_simplify.checks.rules.quantities import Quantity, find_quantities, in_units_of
from nmt_simplify.checks.rules.wordlists import words_of

# Raise it when a rule or a word list changes.
RULES_VERSION = 2


def check_rules(pairs: Sequence[TextPair]) -> list[list[Finding]]:
    """Return a finding for each rule that an output breaks."""
    return list(map(_broken_rules, pairs))


def apply_rules(pair: TextPair) -> dict[str, str]:
    """Return the kind of each rule that has something to check in the pair, with its problem or an empty string."""
    results = _quantity_problems(pair)
    if checks_negation(pair.source_language, pair.language):
        negations = count_negations(pair.source, pair.source_language), count_negations(pair.output, pair.language)
        if any(stated for stated, _ in negations):
            results["negation"] = negation_problem(*negations)
    return results | {"language": _language_problem(pair), "loop": _loop_problem(pair)}


def checks_negation(source_language: str, language: str) -> bool:
    """Return whether the negation rule has a word list for both languages."""
    return words_of(source_language).known and words_of(language).known


def _broken_rules(pair: TextPair) -> list[Finding]:
    if (pair.source, pair.source_language) == (pair.output, pair.language):
        return []
    return [Finding(kind, problem) for kind, problem in apply_rules(pair).items() if problem]


def _quantity_problems(pair: TextPair) -> dict[str, str]:
    results = {}
    before = find_quantities(pair.source, pair.source_language)
    after = in_units_of(find_quantities(pair.output, pair.language), before, pair.language)
    numbers = [[one._replace(unit=None) for one in side if one.value is not None] for side in (before, after)]
    if any(one.certain for side in numbers for one in side):
        results["number"] = _describe("number", _lost(*numbers), _added(*numbers))
    doses = [[one for one in side if one.unit] for side in (before, after)]
    if any(one.certain for one in doses[0]):
        # Naming the unit of a bare number is no fault.
        bare = {one.value for one in before if one.certain and not one.unit}
        added = [one for one in _added(*doses) if one.value not in bare]
        results["quantity"] = _describe("quantity", _lost(*doses), added)
    return results


def _language_problem(pair: TextPair) -> str:
    source, source_language, output, language = pair
    if any(map(str.isalnum, source)) and not any(map(str.isalnum, output)):
        return "empty"
    # A source full of Latin or brand names, or a part of one, may itself look foreign.
    within_language = source_language == language
    if within_language and set(tokenize(output)) <= set(tokenize(source)):
        return ""
    found = other_language(output, language)
    if found is None or (within_language and found == other_language(source, language)):
        return ""
    return f"language is {found}, not {language}"


def _loop_problem(pair: TextPair) -> str:
    loops = find_loops(pair.output)
    new_loops = loops - find_loops(pair.source) if loops else loops
    return f"repeats “{min(new_loops)}”" if new_loops else ""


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
