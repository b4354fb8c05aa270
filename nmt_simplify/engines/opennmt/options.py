"""This project's settings and pieces, in OpenNMT-py's terms."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from data_prep.io.files import write_json, write_lines
from data_prep.subwords.vocabulary import END, PAD, SPECIALS, START, UNKNOWN, Vocabulary
from nmt_simplify.engines.examples import SOURCE, TARGET, Examples
from nmt_simplify.engines.settings import ModelSettings
from nmt_simplify.engines.task import Job

# In OpenNMT-py's order, which its copy attention relies on.
_SPECIAL_NAMES = {UNKNOWN: "<unk>", PAD: "<blank>", START: "<s>", END: "</s>"}
_BUCKET = 262_144  # OpenNMT-py's default: how many pairs it sorts by length at a time
_GPU_LOADERS = 2  # also its default


class Tokens:
    """OpenNMT-py reads each piece as its number, since it gives some characters and names a meaning."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.pieces = [*_SPECIAL_NAMES, *vocabulary.pieces[len(SPECIALS) :]]  # in the order of the model's rows
        self.by_id = [_SPECIAL_NAMES.get(piece, str(number)) for number, piece in enumerate(vocabulary.pieces)]
        self.of = dict(zip(vocabulary.pieces, self.by_id, strict=True))
        self.names = [self.of[piece] for piece in self.pieces]

    def line(self, ids: Iterable[int]) -> str:
        return " ".join(map(self.by_id.__getitem__, ids))


def model_options(model: ModelSettings, embedding_width: int) -> dict[str, Any]:
    shared = {
        "enc_layers": model.encoder_layers,
        "dec_layers": model.decoder_layers,
        "hidden_size": model.width,
        "word_vec_size": embedding_width,
        "share_embeddings": model.tie_embeddings,
        "share_decoder_embeddings": model.tie_embeddings,
    }
    if model.recurrent:
        copies = model.kind == "pointer"
        return shared | {
            "encoder_type": "brnn",
            "decoder_type": "rnn",
            "copy_attn": copies,
            "reuse_copy_attn": copies,
            # OpenNMT-py's range at its default width. Unscaled, a narrow model often never learns to attend.
            "param_init": 0.1 * (500 / model.width) ** 0.5,
        }
    return shared | {
        "encoder_type": "transformer",
        "decoder_type": "transformer",
        "transformer_ff": model.feed_forward,
        "heads": model.heads,
        "position_encoding": True,
        "self_attn_type": "scaled-dot",
        # The thesis's release of OpenNMT-py always had these.
        "add_qkvbias": True,
        "add_ffnbias": True,
        "param_init": 0,
        "param_init_glorot": True,
    }


def write_training(job: Job, tokens: Tokens, embedding_width: int, gpu: bool, folder: Path) -> Path:
    """Write the text files and a config that `onmt_train -config` also takes, and return the config's path."""
    folder, settings = folder.absolute(), job.train
    write_lines(folder / "vocabulary.txt", tokens.names)
    data, sizes = {}, {}
    for split, name in ("train", "train"), ("dev", "valid"):
        examples = Examples(job.examples, split)
        # OpenNMT-py reads a corpus in order, and puts <s> before each target itself.
        order = np.random.default_rng(job.seed).permutation(len(examples)).tolist()
        source, target = folder / f"{split}.source", folder / f"{split}.target"
        sizes[split] = write_lines(source, (tokens.line(examples.side(pair, SOURCE)) for pair in order))
        write_lines(target, (tokens.line(examples.side(pair, TARGET)).removeprefix(f"{START} ") for pair in order))
        data[name] = {"path_src": str(source), "path_tgt": str(target), "weight": 1}
    loaders = _GPU_LOADERS if gpu else 0
    options = model_options(job.model, embedding_width) | {
        "data": data,
        "src_vocab": str(folder / "vocabulary.txt"),
        "src_vocab_size": len(tokens.names),
        "share_vocab": True,
        "vocab_size_multiple": 1,
        "save_model": str(folder / "model"),
        "seed": job.seed + 1,  # OpenNMT-py takes 0 for no seed
        "dropout": [job.model.dropout],
        "attention_dropout": [job.model.attention_dropout],
        "train_steps": settings.steps,
        "valid_steps": settings.validate_every,
        "report_every": settings.report_every,
        "batch_type": "tokens",
        "normalization": "tokens",
        "batch_size": settings.batch_tokens,
        "valid_batch_size": settings.batch_tokens,
        "accum_count": [settings.accumulate],
        "num_workers": loaders,
        # Short of a loader's part of the corpus, so that each epoch has other batches.
        "bucket_size": min(_BUCKET, math.ceil(0.9 * sizes["train"] / max(1, loaders))),
        "optim": "adam",
        "adam_beta1": settings.adam_beta1,
        "adam_beta2": settings.adam_beta2,
        "decay_method": "noam",
        "learning_rate": settings.learning_rate,
        "warmup_steps": settings.warmup_steps,
        "max_grad_norm": settings.max_grad_norm,
        "label_smoothing": settings.label_smoothing,
        "model_dtype": "fp16" if gpu and job.engine.precision != "float32" and not job.model.recurrent else "fp32",
    }
    write_json(folder / "config.yaml", options | ({"gpu_ranks": [0]} if gpu else {}))
    return folder / "config.yaml"
