"""What the recipe of every system defines."""

import re
from dataclasses import asdict, replace
from typing import Any

from data_prep.io.errors import UserError, check_choice, naming
from nmt_simplify.resources import BUNDLED_MODELS
from nmt_simplify.settings.conversion import typed
from nmt_simplify.settings.schema import Config
from nmt_simplify.steps.kinds import STEP_KINDS
from nmt_simplify.steps.lexical import LEXICAL, BundledLexicalSpec
from nmt_simplify.steps.spec import StepSpec

_SHARED_SETTINGS = ("name", "note", "seed", "system", "data", "steps", "guard", "score")


class System:
    """A recipe for a chain, read from a run's settings. A subclass is one value of the `system` setting."""

    own_settings: tuple[str, ...] = ()  # the groups of settings that only this system reads
    default_data_setting: str | None = None  # a setting that names the `data` option to use, unless one is given
    multilingual = False  # one model learns every direction

    def __init__(self, config: Config) -> None:
        self.config = config

    @property
    def zero_shot(self) -> bool:
        """Whether the system simplifies without having trained on a single pair for that."""
        return False

    @property
    def input_language(self) -> str:
        return self.config.data.varieties[self.config.data.route[0]]

    @property
    def output_language(self) -> str:
        return self.config.data.varieties[self.config.data.route[-1]]

    def settled_config(self) -> Config:
        """Refuse settings that cannot work together, and return the settings with all that follows from them."""
        then = self.config.system.then
        if then and BUNDLED_MODELS[then] != self.output_language:
            raise UserError(f"system.then is {then}, but the system writes another language.")
        steps = self.configured_steps()
        if steps and steps[-1].language != self.output_language:
            raise UserError(f"steps.{steps[-1].name} must write {self.output_language!r}, as data.route ends in it.")
        return self.config

    def settings_in_effect(self) -> dict[str, Any]:
        """Return the settings that decide what comes out of this system's run."""
        used = (*_SHARED_SETTINGS, *self.own_settings)
        return {key: value for key, value in asdict(self.config).items() if key in used}

    def configured_steps(self) -> list[StepSpec]:
        """Return the steps of the `steps` setting, which follow the system's own."""
        steps, language = [], self._language_before_configured_steps()
        for name, settings in self.config.steps.items():
            with naming(f"steps.{name}"):
                steps.append(self._configured_step(name, settings, language))
            language = steps[-1].language
        return steps

    def closing_steps(self) -> list[StepSpec]:
        """Return the lexical step that `system.then` asks for, if it asks for one."""
        then = self.config.system.then
        return [BundledLexicalSpec(LEXICAL, self.output_language, then)] if then else []

    def _language_before_configured_steps(self) -> str:
        return self.output_language

    def _configured_step(self, name: str, settings: object, language: str) -> StepSpec:
        if not re.fullmatch(r"\w+", name) or name in (LEXICAL, *self.config.data.varieties):
            raise UserError(f"Name a step with letters, digits and _ only, and not {LEXICAL!r} or after a variety.")
        fields = dict(settings) if isinstance(settings, dict) else {}
        kinds = {kind: spec for kind, spec in STEP_KINDS.items() if not spec.needs_training}
        check_choice("Its `kind`", kind := str(fields.pop("kind", "")), kinds)
        return typed(kinds[kind], {"language": language}, fields, {"name": name})

    def _without_parallel_corpora(self) -> Config:
        """For a system that trains on none, so that none is downloaded."""
        return replace(self.config, data=replace(self.config.data, corpora={}, seeds=None, exclude={}))
