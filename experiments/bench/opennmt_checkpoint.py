"""Runs in the OpenNMT-py environment: turns stored weights into the checkpoint that `onmt_translate` takes."""

import json
import sys
from pathlib import Path

from onmt.models.model_saver import ModelSaver
from onmt.utils.optimizers import Optimizer

if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[2] / "nmt_simplify" / "engines" / "opennmt"))
    from worker.translation import load_model

    description, checkpoint = sys.argv[1:]
    model, vocabularies, options = load_model(*json.loads(Path(description).read_text(encoding="utf-8")))
    ModelSaver(checkpoint, model, options, vocabularies, Optimizer.from_opt(model, options)).save(0)
