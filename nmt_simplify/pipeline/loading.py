"""Opens a bundled model, or the system that a run trained."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from data_prep.errors import UserError
from data_prep.text import TextSettings
from nmt_simplify.engines.settings import DecodeSettings
from nmt_simplify.pipeline.run_folder import LEXICAL, RunFolder, stored_hop
from nmt_simplify.systems.plan import Hop
from nmt_simplify.systems.simplifier import Simplifier

if TYPE_CHECKING:
    from nmt_simplify.lexical.babel_fish import BabelFish

BUNDLED = {"lexical-en": "en", "lexical-nl": "nl"}
Place = str | os.PathLike[str]


def load(run: Place, *, lexicons: Sequence[Place] = (), encoding: str = "utf-8") -> Simplifier:
    """A run's system, or `lexical-en` or `lexical-nl`. `lexicons` are your own sheets, for a lexical model."""
    if lexicons or run in BUNDLED or _is_lexical(_trained(run)):
        return load_lexical(run, lexicons, encoding)
    return load_chain(_trained(run))


def load_lexical(run: Place, lexicons: Sequence[Place] = (), encoding: str = "utf-8") -> "BabelFish":
    from nmt_simplify.lexical.stored import load_bundled, load_model, with_sheets

    if isinstance(lexicons, str | os.PathLike):
        raise UserError("Give a list of sheets, not one: lexicons=[path].")
    if isinstance(run, str) and run in BUNDLED:
        model = load_bundled(BUNDLED[run])
    elif _is_lexical(folder := _trained(run)):
        with folder.undamaged():
            model = load_model(folder.model(LEXICAL), folder.read(folder.system)[LEXICAL])
    else:
        raise UserError(f"{run} is no lexical model. Name {', '.join(BUNDLED)} or a run of system=lexical.")
    return with_sheets(model, [Path(sheet).expanduser() for sheet in lexicons], encoding)


def load_chain(folder: RunFolder, hops: list[Hop] | None = None) -> Simplifier:
    """The run's models along `hops`, by default its own route."""
    from nmt_simplify.systems.chain import Chain

    with folder.undamaged():
        system = folder.read(folder.system)
        hops = hops or list(map(stored_hop, system["hops"]))
        models = {hop.model: folder.model(hop.model) for hop in hops}
        return Chain(hops, models, folder.casing, TextSettings(**system["text"]), DecodeSettings(**system["decode"]))


def _trained(run: Place) -> RunFolder:
    folder = RunFolder(Path(run).expanduser())
    if not folder.system.is_file():
        raise UserError(
            f"{folder.path} holds no trained system. "
            f"Name {', '.join(BUNDLED)} or the folder of a finished run, such as runs/demo-pivot."
        )
    return folder


def _is_lexical(folder: RunFolder) -> bool:
    return LEXICAL in folder.read(folder.system)
