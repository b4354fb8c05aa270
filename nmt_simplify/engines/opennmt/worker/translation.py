"""OpenNMT-py's beam search, on a model that is built from its options and safetensors, with no pickle."""

import math
from collections.abc import Iterator
from typing import Any

import torch
from onmt.constants import DefaultTokens, ModelTask
from onmt.inputters.inputter import dict_to_vocabs
from onmt.inputters.text_utils import _addcopykeys, numericalize, tensorify
from onmt.model_builder import build_base_model
from onmt.opts import train_opts
from onmt.translate import GNMTGlobalScorer, Translator
from onmt.utils.parse import ArgumentParser
from safetensors.torch import load_file

from .copy_attention import unfinished_part


def load_model(model_options: dict[str, Any], names: list[str], weights: str) -> tuple[Any, Any, Any]:
    parser = ArgumentParser()
    train_opts(parser)  # a model needs some of these defaults too
    options = parser.parse_args(["-data", "unused", "-src_vocab", "unused"])
    vars(options).update(model_options)
    ArgumentParser.update_model_opts(options)
    vocabularies = dict_to_vocabs({"src": names, "tgt": names, "data_task": ModelTask.SEQ2SEQ})
    vocabularies["src"].default_id = names.index(DefaultTokens.UNK)
    model, stored = build_base_model(options, vocabularies), load_file(weights)
    for name, parameter in model.named_parameters():
        parameter.detach().copy_(stored[name])
    return model, vocabularies, options


class Translation:
    """A stored recurrent model with OpenNMT-py's translator."""

    def __init__(self, model_options: dict[str, Any], names: list[str], weights: str, search: dict[str, Any]) -> None:
        model, self._vocabularies, options = load_model(model_options, names, weights)
        self._device, self._batch_tokens = torch.device("cuda" if search["gpu"] else "cpu"), search["batch_tokens"]
        self._beam_size = search["beam_size"]
        scorer = GNMTGlobalScorer(1.0, 0.0, "avg", "none")
        scorer.length_penalty = lambda length, alpha: length ** search["length_penalty"]
        self._translator = Translator(
            model.to(self._device).eval(),
            self._vocabularies,
            gpu=0 if search["gpu"] else -1,
            beam_size=search["beam_size"],
            max_length=search["max_length"],
            max_length_ratio=0,  # it would cut outputs in silence
            copy_attn=options.copy_attn,
            global_scorer=scorer,
        )
        self._translator._decode_and_generate = self._next_scores

    def translate(self, lines: list[str], start: str, forbidden: list[str], n_best: int) -> list[list[list[int]]]:
        """Return the rows of each line's `n_best` outputs."""
        vocabulary = self._vocabularies["tgt"]
        outputs: dict[int, list[list[int]]] = {}
        self._translator.n_best, self._translator.beam_size = n_best, max(n_best, self._beam_size)
        self._translator._tgt_start_with, self._forbidden = vocabulary[start], vocabulary(forbidden)
        for batch in self._batches(lines):
            found = self._translator.translate_batch(batch, attn_debug=False)["predictions"]
            for place, hypotheses in zip(batch["ind_in_bucket"], found, strict=True):
                outputs[place] = [rows.tolist() for rows in hypotheses]
        return [outputs[place] for place in range(len(lines))]

    def _next_scores(self, previous: Any, memory: Any, batch: Any, **state: Any) -> tuple[Any, Any]:
        if self._translator.copy_attn:
            batch = unfinished_part(batch, state["batch_offset"])
        scores, attention = Translator._decode_and_generate(self._translator, previous, memory, batch, **state)
        # Every piece is in the vocabulary, so what is copied has been added to its row there.
        scores = scores[:, : len(self._vocabularies["tgt"])].contiguous()
        scores[:, self._forbidden] = -math.inf
        return scores, attention

    def _batches(self, lines: list[str]) -> Iterator[dict[str, Any]]:
        places = sorted(range(len(lines)), key=lambda place: -len(lines[place].split()))
        while places:
            size = max(1, self._batch_tokens // len(lines[places[0]].split()))
            chosen, places = places[:size], places[size:]
            yield tensorify(
                self._vocabularies, [(self._example(lines[place]), place) for place in chosen], self._device
            )

    def _example(self, line: str) -> Any:
        example = {"src": {"src": line}, "tgt": None, "cid": "", "cid_line_number": 0}
        copying = _addcopykeys(self._vocabularies, example) if self._translator.copy_attn else example
        return numericalize(self._vocabularies, copying)
