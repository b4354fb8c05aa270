"""Beam search through OpenNMT-py, for the recurrent models, which CTranslate2 cannot run."""

from collections.abc import Sequence
from pathlib import Path

from data_prep.subwords.vocabulary import Vocabulary
from nmt_simplify.engines.opennmt.options import Tokens, model_options
from nmt_simplify.engines.opennmt.remote import Remote, opennmt_has_gpu
from nmt_simplify.engines.settings import DecodeSettings, ModelSettings


class OpenNmtSearch:
    """Sends pieces to OpenNMT-py's beam search, and returns its outputs as pieces."""

    def __init__(
        self, folder: Path, model: ModelSettings, embedding_width: int, vocabulary: Vocabulary, settings: DecodeSettings
    ) -> None:
        self._tokens = Tokens(vocabulary)
        search = {
            "beam_size": settings.beam_size,
            "max_length": settings.max_length,
            "length_penalty": settings.length_penalty,
            "batch_tokens": settings.batch_tokens,
            "gpu": settings.device != "cpu" and opennmt_has_gpu(),
        }
        weights = folder.absolute() / "model.safetensors"
        options = model_options(model, embedding_width)
        self._translation = Remote("Translation", options, self._tokens.names, weights, search)

    def __call__(
        self, sources: Sequence[list[str]], prefix: list[str], forbidden: Sequence[str], n_best: int
    ) -> list[list[list[str]]]:
        of, pieces = self._tokens.of, self._tokens.pieces
        lines = [" ".join(of[piece] for piece in source) for source in sources]
        found = self._translation("translate", lines, of[prefix[0]], [of[piece] for piece in forbidden], n_best)
        return [[[pieces[row] for row in output] for output in outputs] for outputs in found]
