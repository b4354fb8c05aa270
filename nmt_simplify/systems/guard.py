"""The guard takes the first of a step's candidates that passes the checks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from data_prep.rarity import has_frequencies, rarities
from nmt_simplify.checks.content import OverlapCheck
from nmt_simplify.checks.findings import Finding, TextPair
from nmt_simplify.checks.settings import GuardSettings
from nmt_simplify.steps.step import Candidate, Step
from nmt_simplify.systems.trace import Rejection


@dataclass
class Verdict:
    """The candidate that the guard took for a sentence, if any, and those that it tried before."""

    accepted: Candidate | None = None
    rejected: list[Rejection] = field(default_factory=list)

    def findings_of(self, candidate: Candidate) -> list[Finding]:
        """Return why a candidate was rejected."""
        return next(rejection.findings for rejection in self.rejected if rejection.text == candidate.text)


def judge(
    step: Step, offers: Sequence[list[Candidate]], originals: Sequence[str], language: str, settings: GuardSettings
) -> list[Verdict]:
    """Check each sentence's candidates against its original, which is in `language`.

    The checks run on batches: first on every sentence's first candidate, then on the second of those that failed.
    """
    free_rewriting = step.rewrites_freely and step.language == language
    if free_rewriting:
        offers = [
            _simplest_first(candidates, original, language, settings.rank_cost)
            for candidates, original in zip(offers, originals, strict=True)
        ]
    verdicts = [Verdict() for _ in offers]
    for rank in range(max(map(len, offers), default=0)):
        waiting = [
            place for place, verdict in enumerate(verdicts) if not verdict.accepted and rank < len(offers[place])
        ]
        pairs = [TextPair(originals[place], language, offers[place][rank].text, step.language) for place in waiting]
        for place, findings in zip(waiting, _check(pairs, free_rewriting, settings), strict=True):
            candidate = offers[place][rank]
            if findings:
                verdicts[place].rejected.append(Rejection(candidate.text, findings))
            else:
                verdicts[place].accepted = candidate
    return verdicts


def _check(pairs: Sequence[TextPair], free_rewriting: bool, settings: GuardSettings) -> list[list[Finding]]:
    from nmt_simplify.checks.rules.check import check_rules

    by_rules = check_rules(pairs)
    if not free_rewriting:
        return by_rules
    by_overlap = OverlapCheck(settings.min_kept)(pairs)
    return [broken_rules or unrelated for broken_rules, unrelated in zip(by_rules, by_overlap, strict=True)]


def _simplest_first(candidates: Sequence[Candidate], source: str, language: str, rank_cost: float) -> list[Candidate]:
    """The model's own order counts too, because the simplest candidate is often the one that says least."""
    before = _difficulty(source, language) or 1
    costs = [_difficulty(one.text, language) / before + rank_cost * rank for rank, one in enumerate(candidates)]
    return [candidates[rank] for rank in sorted(range(len(candidates)), key=costs.__getitem__)]


def _difficulty(text: str, language: str) -> float:
    """The words' mean rarity, which dropping a clause does not lower by itself, raised a little for long sentences."""
    from data_prep.tokens import count_sentences

    words = rarities(text, language) if has_frequencies(language) else list(map(float, map(len, text.split())))
    return fmean(words) * float((len(words) / max(1, count_sentences(text))) ** 0.1) if words else 0
