"""A system that trains nothing: its chain is the `steps` setting."""

from data_prep.io.errors import UserError
from nmt_simplify.settings.schema import Config
from nmt_simplify.systems.system import System


class Custom(System):
    """Scores ready-made steps on the test sets, so that they can stand in a report beside trained systems."""

    def settled_config(self) -> Config:
        if not self.config.steps:
            raise UserError(
                "system=custom needs a step, such as 'steps.plain={kind:bundled_lexical,model:lexical-nl}'."
            )
        super().settled_config()
        return self._without_parallel_corpora()

    def _language_before_configured_steps(self) -> str:
        return self.input_language
