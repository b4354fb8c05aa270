"""Scores `lexical-nl` on the hard words in context of Hobo, Pouw and Beinborn (2023), from the City of Amsterdam."""

from collections import Counter

from data_prep.downloads import fetch
from data_prep.io.files import read_lines
from nmt_simplify.config import load_configs
from nmt_simplify.lexical.tokens import term_key
from nmt_simplify.runs.loading import load_lexical


def holds(text: str, part: str) -> bool:
    return f" {term_key(part)} " in f" {term_key(text)} "


def main() -> None:
    model, counts = load_lexical("lexical-nl"), Counter[str]()
    for line in read_lines(fetch(load_configs(["data=open"])[0].data.downloads["hard_words_nl"])):
        sentence, word, *substitutes = filter(None, map(str.strip, line.split("\t")))
        decisions = [one for one in model.explain(sentence)[1] if holds(one.candidates[0].text, word)]
        chosen = [one.chosen.text for one in decisions if one.replaces][:1]
        counts["hard words"] += 1
        counts["replaced"] += len(chosen)
        counts["by a wording with a listed substitute"] += any(
            holds(text, one) for text in chosen for one in substitutes
        )
    for name, count in counts.items():
        print(f"{name}: {count}")


if __name__ == "__main__":
    main()
