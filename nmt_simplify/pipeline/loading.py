"""Opens a bundled model, or the system that a run trained."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from data_prep.controls import as_controls
from data_prep.errors import UserError
from nmt_simplify.pipeline.run_folder import LEXICAL, RunFolder, stored_system
from nmt_simplify.systems.chain import Chain
from nmt_simplify.systems.guard import GuardSettings
from nmt_simplify.systems.plan import BUNDLED_MODELS, Hop
from nmt_simplify.systems.steps import LexicalStep, Step

if TYPE_CHECKING:
    from nmt_simplify.lexical.babel_fish import BabelFish

Place = str | os.PathLike[str]


def load(
    run: Place,
    *,
    guard: bool = True,
    controls: Mapping[str, float] | None = None,
    then: Place | None = None,
    lexicons: Sequence[Place] = (),
    encoding: str = "utf-8",
) -> Chain:
    """A run's system, or `lexical-en` or `lexical-nl`.

    `controls` are ratios such as {"length": 0.8}. `then` names a lexical model to follow the system, and `lexicons`
    are your own sheets for the last lexical model.
    """
    steps: list[Step] = []
    if run in BUNDLED_MODELS or _is_lexical(folder := _trained(run)):
        as_controls(controls or {}, features=[])
        lexical, settings = [run, then], GuardSettings() if run in BUNDLED_MODELS else _guard(folder)
    else:
        with folder.undamaged():
            system = stored_system(folder.read(folder.system))
            system = replace(system, controls=system.controls | as_controls(controls or {}, list(system.controls)))
            steps += system.steps(folder.models(system.hops), folder.casing)
        lexical, settings = [then or system.then], system.guard
    names = [name for name in lexical if name]
    if lexicons and not names:
        raise UserError(f"{run} is no lexical model. A lexicon needs one to follow it, such as --then lexical-nl.")
    for number, name in enumerate(names, 1):
        model = load_lexical(name, lexicons if number == len(names) else (), encoding)
        if steps and steps[-1].language != model.resources.lang:
            raise UserError(f"{name} is for {model.resources.lang!r}, but {run} writes {steps[-1].language!r}.")
        steps.append(LexicalStep(model, LEXICAL if number == 1 else f"{LEXICAL}_{number}"))
    language = system.language if steps[0].neural else steps[0].language
    return Chain(steps, language, replace(settings, enabled=guard))


def load_lexical(run: Place, lexicons: Sequence[Place] = (), encoding: str = "utf-8") -> "BabelFish":
    from nmt_simplify.lexical.stored import load_bundled, load_model, with_sheets

    if isinstance(lexicons, str | os.PathLike):
        raise UserError("Give a list of sheets, not one: lexicons=[path].")
    if isinstance(run, str) and run in BUNDLED_MODELS:
        model = load_bundled(BUNDLED_MODELS[run])
    elif _is_lexical(folder := _trained(run)):
        with folder.undamaged():
            model = load_model(folder.model(LEXICAL), folder.read(folder.system)[LEXICAL])
    else:
        raise UserError(f"{run} is no lexical model. Name {', '.join(BUNDLED_MODELS)} or a run of system=lexical.")
    return with_sheets(model, [Path(sheet).expanduser() for sheet in lexicons], encoding)


def load_hop(folder: RunFolder, hop: Hop) -> Chain:
    """One of the run's models alone."""
    with folder.undamaged():
        return stored_system(folder.read(folder.system)).only(hop).chain(folder.models([hop]), folder.casing)


def _trained(run: Place) -> RunFolder:
    folder = RunFolder(Path(run).expanduser())
    if not folder.system.is_file():
        raise UserError(
            f"{folder.path} holds no trained system. "
            f"Name {', '.join(BUNDLED_MODELS)} or the folder of a finished run, such as runs/demo-pivot."
        )
    return folder


def _guard(folder: RunFolder) -> GuardSettings:
    with folder.undamaged():
        return GuardSettings(**folder.read(folder.system)["guard"])


def _is_lexical(folder: RunFolder) -> bool:
    return LEXICAL in folder.read(folder.system)
