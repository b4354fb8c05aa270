"""Whether an output denies what its source denies, and nothing more."""

from nmt_simplify.checks.rules.wordlists import words_of


def count_negations(text: str, lang: str) -> tuple[int, int]:
    """Count the negation words, such as `niet` and `vermijd`, and the words that can imply one, such as `onbekend`."""
    words = words_of(lang)
    text = words.not_negations.sub(" ", words.standardise(text))
    return len(words.negations.findall(text)), len(words.implied_negations.findall(text))


def negation_problem(source: tuple[int, int], output: tuple[int, int]) -> str:
    """Compare two results of `count_negations`, and return the problem in words, or an empty string."""
    (stated, implied), (output_stated, output_implied) = source, output
    # An implied negation that the source had too makes up for nothing.
    if output_stated + max(output_implied - implied, 0) < stated:
        return "negation lost"
    # Splitting a sentence repeats its negation, so only a first one is new: unless it spells out an implied one.
    if output_stated and not stated and output_implied >= implied:
        return "negation added"
    return ""
