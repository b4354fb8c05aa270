"""Opens a system for use: the one that a run trained, a bundled model, or a user's own object."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from data_prep.controls import as_controls
from data_prep.io.errors import UserError
from nmt_simplify.checks.settings import GuardSettings
from nmt_simplify.resources import BUNDLED_MODELS
from nmt_simplify.runs.folder import RunFolder, undamaged
from nmt_simplify.runs.system_file import read_system
from nmt_simplify.simplifier import Simplifier
from nmt_simplify.steps.lexical import LEXICAL, BundledLexicalSpec, LexicalStep, TrainedLexicalSpec
from nmt_simplify.steps.own import OwnStep
from nmt_simplify.steps.seq2seq import Hop, Seq2SeqSpec, lone_step
from nmt_simplify.steps.spec import LooseFiles, Store
from nmt_simplify.steps.step import Step
from nmt_simplify.systems.chain import Chain, ChainSpec, unguarded

if TYPE_CHECKING:
    from nmt_simplify.lexical.babel_fish import BabelFish

Place = str | os.PathLike[str]


def load(
    run: Place | Simplifier,
    *,
    guard: bool = True,
    controls: Mapping[str, float] | None = None,
    then: Place | Simplifier | None = None,
    lexicons: Sequence[Place] = (),
    encoding: str = "utf-8",
    lang: str | None = None,
) -> Chain:
    """Return a system that is ready for use.

    `run` is a run's folder, `lexical-en` or `lexical-nl`, or your own `Simplifier` together with its `lang`.
    `controls` are ratios such as {"length": 0.8}. `then` is a lexical model or a `Simplifier` to follow the system.
    `lexicons` are your own sheets, in `encoding`, for the last lexical model.
    """
    if isinstance(lexicons, str | os.PathLike):
        raise UserError("Give a list of sheets, not one: lexicons=[path].")
    spec, store = _find(run, lang)
    spec = replace(_with_controls(spec, controls or {}), guard=replace(spec.guard, enabled=guard))
    then = None if then == "" else then
    with undamaged(run):
        system = (spec if then is None else _without_closing_step(spec)).assemble(store)
    if then is not None:
        system.steps.append(_following_step(then, system))
    if lexicons:
        _add_sheets(system, lexicons, encoding)
    return system


def load_lexical(run: Place) -> "BabelFish":
    """Return a bundled lexical model, or the one that a run of `system=lexical` made."""
    spec, store = _find(run, lang=None)
    if not isinstance(step := spec.steps[0], BundledLexicalSpec | TrainedLexicalSpec) or len(spec.steps) > 1:
        raise UserError(f"{run} is no lexical model. Name {', '.join(BUNDLED_MODELS)} or a run of system=lexical.")
    with undamaged(run):
        return step.load(store).model


def load_hop(folder: RunFolder, hop: Hop) -> Chain:
    """Return one of a run's models in one direction, without the guard or any other step."""
    with folder.undamaged():
        return unguarded(lone_step(read_system(folder).steps, hop), hop.direction.source_language).assemble(folder)


def _find(run: Place | Simplifier, lang: str | None) -> tuple[ChainSpec, Store]:
    if isinstance(run, Simplifier):
        if not lang:
            raise UserError("The guard must know the language of your simplifier: load(simplifier, lang='nl').")
        return ChainSpec(lang, [OwnStep(_name_of(run), lang, run)], GuardSettings()), LooseFiles()
    if not isinstance(run, str | os.PathLike):
        raise UserError(f"A {type(run).__name__} is no system. Give a name, a folder, or an object with `simplify`.")
    store: Store
    if isinstance(run, str) and run in BUNDLED_MODELS:
        language = BUNDLED_MODELS[run]
        spec, store = ChainSpec(language, [BundledLexicalSpec(LEXICAL, language, run)], GuardSettings()), LooseFiles()
    else:
        store = _trained(run)
        spec = read_system(store)
    if lang and lang != spec.language:
        raise UserError(f"{run} reads {spec.language!r}, not {lang!r}. Only your own simplifier needs `lang`.")
    return spec, store


def _trained(run: Place) -> RunFolder:
    folder = RunFolder(Path(run).expanduser())
    if not folder.system.is_file():
        raise UserError(
            f"{folder.path} holds no trained system. "
            f"Name {', '.join(BUNDLED_MODELS)} or the folder of a finished run, such as runs/demo-pivot."
        )
    return folder


def _with_controls(spec: ChainSpec, ratios: Mapping[str, float]) -> ChainSpec:
    steered = next((step for step in spec.steps if isinstance(step, Seq2SeqSpec) and step.controls), None)
    asked = as_controls(ratios, features=list(steered.controls) if steered else [])
    if steered is None:
        return spec
    changed = replace(steered, controls=steered.controls | asked)
    return replace(spec, steps=[changed if step is steered else step for step in spec.steps])


def _without_closing_step(spec: ChainSpec) -> ChainSpec:
    """The step of the run's `system.then` makes way for the one that the caller names."""
    *earlier, last = spec.steps
    return replace(spec, steps=earlier) if earlier and last.name == LEXICAL else spec


def _following_step(then: Place | Simplifier, system: Chain) -> Step:
    language, taken = system.steps[-1].language, [step.name for step in system.steps]
    if isinstance(then, Simplifier):
        return OwnStep(_numbered(_name_of(then), taken), language, then)
    step = LexicalStep(_numbered(LEXICAL, taken), load_lexical(then))
    if step.language != language:
        raise UserError(f"{then} is for {step.language!r}, but the system before it writes {language!r}.")
    return step


def _add_sheets(system: Chain, sheets: Sequence[Place], encoding: str) -> None:
    from nmt_simplify.lexical.stored import with_sheets

    lexical = [step for step in system.steps if isinstance(step, LexicalStep)]
    if not lexical:
        raise UserError("This is no lexical model. A lexicon needs one to follow it, such as --then lexical-nl.")
    lexical[-1].model = with_sheets(lexical[-1].model, [Path(sheet).expanduser() for sheet in sheets], encoding)


def _name_of(simplifier: Simplifier) -> str:
    return type(simplifier).__name__


def _numbered(name: str, taken: Collection[str]) -> str:
    names = chain([name], (f"{name}_{number}" for number in count(2)))
    return next(name for name in names if name not in taken)
