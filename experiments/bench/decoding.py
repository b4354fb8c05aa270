"""Beam 6 with one model's weights: `onmt_translate` against the decoder."""

import re
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from data_prep.io.files import read_json, read_lines, write_json, write_lines
from data_prep.io.progress import log_to_standard_error
from data_prep.subwords.vocabulary import END, Vocabulary
from experiments.bench.common import TATOEBA, conclude, in_turn, output_of, settings
from nmt_simplify.engines.decoder import Decoder
from nmt_simplify.engines.decoding_device import decoding_device
from nmt_simplify.engines.opennmt.options import Tokens, model_options
from nmt_simplify.engines.opennmt.remote import opennmt_python
from nmt_simplify.engines.task import Bitext
from nmt_simplify.experiment.run import run
from nmt_simplify.metrics.bleu import Bleu
from nmt_simplify.metrics.segments import build_segments
from nmt_simplify.settings.schema import Config


def write_checkpoint(model: Path, config: Config, tokens: Tokens, folder: Path) -> Path:
    options = model_options(config.model, config.model.width)
    write_json(folder / "model.json", [options, tokens.names, str(model / "model.safetensors")])
    script = Path(__file__).with_name("opennmt_checkpoint.py")
    output_of(opennmt_python(), "-I", script, folder / "model.json", folder / "model")
    return folder / "model_step_0.pt"


def main() -> None:
    config = settings("profile=tatoeba", "engine=opennmt", "decode=thesis", "until=train")
    with log_to_standard_error():
        trained = run(config)
    model, decode = trained.model(TATOEBA.name), config.decode
    vocabulary = Vocabulary(model / "subwords")
    tokens, gpu = Tokens(vocabulary), decoding_device(decode.device) == "cuda"
    held_out = (Bitext(TATOEBA, trained.path / "data" / f"everyday.{split}.tsv") for split in ("dev", "test"))
    sources, references = map(list, zip(*(pair for bitext in held_out for pair in bitext), strict=True))
    outputs: dict[str, list[str]] = {}

    def own(compute_type: str) -> float:
        decoder = Decoder(model, replace(decode, compute_type=compute_type))
        start = time.perf_counter()
        outputs[compute_type] = decoder.translate(sources, TATOEBA)
        return len(sources) / (time.perf_counter() - start)

    with TemporaryDirectory() as name:
        checkpoint = write_checkpoint(model, config, tokens, folder := Path(name))
        framed = ([*vocabulary.encode(source), END] for source in sources)
        write_lines(folder / "source", (" ".join(map(tokens.of.__getitem__, pieces)) for pieces in framed))
        options = {"model": checkpoint, "src": folder / "source", "output": folder / "output"}
        options |= {"beam_size": decode.beam_size, "batch_type": "tokens", "batch_size": decode.batch_tokens}
        options |= {"max_length": decode.max_length, "max_length_ratio": 0, "gpu": 0 if gpu else -1}
        options |= {"length_penalty": "avg" if decode.length_penalty else "none", "self_attn_type": "scaled-dot"}
        flags = [word for key, value in options.items() for word in (f"-{key}", value)]

        def peer() -> float:
            log = output_of(opennmt_python(), "-m", "onmt.bin.translate", *flags, "-report_time")
            pieces = dict(zip(tokens.names, tokens.pieces, strict=True))
            written = (line.split() for line in read_lines(folder / "output"))
            outputs["onmt_translate"] = [vocabulary.decode([pieces[name] for name in line]) for line in written]
            return len(sources) / float(re.findall(r"Total translation time \(s\): ([\d.]+)", log)[0])

        print(f"{len(sources):,} sentences, beam {decode.beam_size}, {read_json(model / 'model.json')['model']}")
        contenders = {"onmt_translate": peer, "int8": lambda: own("int8"), "float32": lambda: own("float32")}
        rates = dict(zip(contenders, in_turn(contenders, "sentences/s, without loading", rounds=5), strict=True))
    for name, texts in outputs.items():
        bleu = Bleu().corpus_scores(build_segments(sources, texts, [references]))["bleu"]
        print(f"{name}: BLEU {bleu:.2f}, {rates[name] / rates['onmt_translate']:.2f} times the peer")
    conclude(rates.get(decode.compute_type, rates["int8"]), rates["onmt_translate"])


if __name__ == "__main__":
    main()
