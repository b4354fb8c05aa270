"""A step that replaces hard terms with Dr. Babel Fish."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from data_prep.io.errors import UserError, check_choice
from nmt_simplify.resources import BUNDLED, BUNDLED_MODELS
from nmt_simplify.steps.edits import Edit
from nmt_simplify.steps.spec import StepSpec, Store
from nmt_simplify.steps.step import Alternative, Candidate, TermDecision

if TYPE_CHECKING:
    from nmt_simplify.lexical.babel_fish import BabelFish, Decision

LEXICAL = "lexical"  # the name of a lexical step, and of its model's folder in a run
_SHOWN_ALTERNATIVES = 5


@dataclass
class TrainedLexicalSpec(StepSpec):
    """Describes the model that a run of `system=lexical` has built and tuned."""

    model: dict[str, Any]  # its method, its tuned setting and the kinds of its lexicons

    needs_training = True

    def files(self, store: Store) -> list[Path]:
        from nmt_simplify.lexical.stored import model_files

        return model_files(store.model(LEXICAL))

    def cache_identity(self) -> object:
        from nmt_simplify.lexical.lexicons.uts import service_url

        return [super().cache_identity(), service_url()]

    def load(self, store: Store) -> "LexicalStep":
        from nmt_simplify.lexical.stored import load_model

        return LexicalStep(self.name, load_model(store.model(LEXICAL), self.model))


@dataclass
class BundledLexicalSpec(StepSpec):
    """Describes `lexical-en` or `lexical-nl`, whose files come with the package."""

    model: str

    def __post_init__(self) -> None:
        check_choice("The bundled model", self.model, BUNDLED_MODELS)
        if BUNDLED_MODELS[self.model] != self.language:
            raise UserError(f"{self.model} is for another language than the text's, which is {self.language!r}.")

    def files(self, store: Store) -> list[Path]:
        return [BUNDLED / f"lexical_{self.language}"]

    def load(self, store: Store) -> "LexicalStep":
        from nmt_simplify.lexical.stored import load_bundled

        return LexicalStep(self.name, load_bundled(self.language))


class LexicalStep:
    """Proposes the model's output, and then the same with one or two of its replacements left out."""

    rewrites_freely = False

    def __init__(self, name: str, model: "BabelFish") -> None:
        self.name, self.language, self.model = name, model.resources.lang, model

    def candidates(self, texts: Sequence[str], sources: Sequence[str], n_best: int) -> list[list[Candidate]]:
        return [self._candidates(text, n_best) for text in texts]

    def _candidates(self, text: str, n_best: int) -> list[Candidate]:
        decisions, rewritings = self.model.rewritings(text, n_best)
        terms = list(map(_term_decision, decisions))
        return [
            Candidate(
                rewriting.text,
                [Edit(start, end, text[start:end], new) for start, end, new in rewriting.edits],
                # Only the guard ever takes a candidate that leaves a replacement out.
                [term.refused() if place in rewriting.left_out else term for place, term in enumerate(terms)],
            )
            for rewriting in rewritings
        ]


def _term_decision(decision: "Decision") -> TermDecision:
    scored = (Alternative(one.text, score) for one, score in zip(decision.candidates, decision.scores, strict=True))
    return TermDecision(
        decision.candidates[0].text,
        decision.start,
        decision.end,
        replacement=decision.chosen.text if decision.replaces else None,
        reason="no sense clearly wins" if decision.undecided else "",
        alternatives=sorted(scored, key=lambda alternative: -alternative.score)[:_SHOWN_ALTERNATIVES],
    )
