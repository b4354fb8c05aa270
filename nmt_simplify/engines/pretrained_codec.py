"""A pretrained model's own tokenizer. It has no tags or control tokens, so those are written out before the text."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from data_prep.controls import Controls
from data_prep.io.errors import UserError
from data_prep.io.files import read_json, write_json
from nmt_simplify.engines.hub import load_config, load_tokenizer, special_pieces
from nmt_simplify.engines.settings import EngineSettings
from nmt_simplify.engines.task import Direction

DESCRIPTION = "pretrained.json"


def store_tokenizer(engine: EngineSettings, languages: Iterable[str], folder: Path) -> None:
    tokenizer = load_tokenizer(engine.model)
    marks = {}
    # Multilingual models, such as M2M100, have a piece that names the language of each side.
    for language in languages if hasattr(tokenizer, "src_lang") else ():
        code = engine.languages.get(language, language)
        known = [piece for piece in (f"__{code}__", code) if piece in special_pieces(tokenizer)]
        if not known:
            raise UserError(f"{engine.model} has no language {code!r}. Set engine.languages.{language} to its code.")
        marks[language] = known[:1]
    opening = [] if marks else tokenizer.convert_ids_to_tokens(tokenizer.encode(""))[:-1]
    start = tokenizer.convert_ids_to_tokens(load_config(engine.model).decoder_start_token_id)
    tokenizer.save_pretrained(folder)
    write_json(folder / DESCRIPTION, {"prompt": engine.prompt, "start": start, "marks": marks, "opening": opening})


class PretrainedCodec:
    """The codec of a pretrained model, which cuts text with that model's tokenizer."""

    def __init__(self, folder: Path, tagged: bool) -> None:
        self._stored, self._tagged = read_json(folder / DESCRIPTION), tagged
        self._tokenizer = load_tokenizer(folder)
        self.end: str = self._tokenizer.eos_token
        self.unknown: str = self._tokenizer.unk_token
        self._specials = special_pieces(self._tokenizer)
        self._heading = lru_cache(2**14)(self.encode)

    def encode(self, text: str) -> list[str]:
        return self._pieces(text=text)

    def encode_target(self, text: str) -> list[str]:
        # Marian cuts the two sides differently. A multilingual model does not, and would ask for a language.
        return self.encode(text) if self._stored["marks"] else self._pieces(text_target=text)

    def decode(self, pieces: Sequence[str]) -> str:
        return str(self._tokenizer.convert_tokens_to_string([one for one in pieces if one not in self._specials]))

    def ids(self, pieces: Sequence[str]) -> Iterable[int]:
        return list(self._tokenizer.convert_tokens_to_ids(pieces))

    def source(self, pieces: list[str], direction: Direction, controls: Controls) -> list[str]:
        told = [f"to {direction.target}"] if self._tagged else []
        told += [f"{name} {value}" for name, value in controls.items()]
        instruction = f"{', '.join(told)}:" if told else ""
        heading = " ".join(filter(None, [self._stored["prompt"], instruction]))
        return [*self._opening(direction.source_language), *self._heading(heading), *pieces, self.end]

    def target(self, pieces: list[str], direction: Direction) -> list[str]:
        return [self._stored["start"], *self.prefix(direction), *pieces, self.end]

    def prefix(self, direction: Direction) -> list[str]:
        return self._opening(direction.target_language)

    def forbidden(self, direction: Direction, target_pieces_only: bool) -> list[str]:
        return [self.unknown]

    def _opening(self, language: str) -> list[str]:
        return list(self._stored["marks"].get(language, self._stored["opening"]))

    def _pieces(self, **text: str) -> list[str]:
        """A special piece that is spelled out in the text counts as unknown, so that it steers nothing."""
        ids = self._tokenizer(**text, add_special_tokens=False, verbose=False)["input_ids"]
        return [self.unknown if one in self._specials else one for one in self._tokenizer.convert_ids_to_tokens(ids)]
