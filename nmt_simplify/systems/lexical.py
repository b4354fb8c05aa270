"""Dr. Babel Fish of Sakakini et al. (2020): a single step that replaces hard terms."""

from dataclasses import replace

from data_prep.io.errors import UserError
from nmt_simplify.lexical.settings import check_data
from nmt_simplify.settings.schema import Config
from nmt_simplify.systems.system import System


class Lexical(System):
    """Builds its step from lexicons and a corpus of plain text, and needs no parallel corpus."""

    own_settings = ("lexical", "babelfish", "crossval")
    default_data_setting = "lexical.data"

    def settled_config(self) -> Config:
        config = self.config
        if config.system.then:
            raise UserError("system.then is for neural systems. Add a second lexicon with lexical.stack instead.")
        check_data(config.data, config.lexical, config.babelfish, config.crossval)
        super().settled_config()
        return replace(self._without_parallel_corpora(), note=config.lexical.note)
