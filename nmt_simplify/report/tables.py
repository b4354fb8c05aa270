"""Tables 2, 3 and 4 of Evers (2021), for one run or several."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from data_prep.files import read_lines
from nmt_simplify.pipeline.run_folder import RunFolder
from nmt_simplify.report.markdown import Cell, table

_METRICS = {"bleu": "BLEU", "meteor": "METEOR", "sari": "SARI", "copy_rate": "Copies %"}
_BASELINES = {"copy": "baseline: copy the source", "truncate": "baseline: first 80% of words"}
_EXAMPLES = 3


class _Run:
    def __init__(self, folder: RunFolder) -> None:
        self.folder, self.name = folder, folder.path.name
        self.scores = folder.read(folder.scores)
        self.corpora = folder.read(folder.description)["config"]["data"]["corpora"]
        self.counts = {(entry["stage"], entry["subject"]): entry for entry in folder.read(folder.counts)["stages"]}


def score_table(systems: dict[str, dict[str, Any]]) -> str:
    """Results of `score` on one test set, by system, above that set's baselines."""
    rows = {name: result["scores"] for name, result in systems.items()}
    rows |= {_BASELINES[name]: scores for name, scores in next(iter(systems.values()))["baselines"].items()}
    return table(
        ["System", *_METRICS.values()], [[name, *(row[key] for key in _METRICS)] for name, row in rows.items()]
    )


def thesis_tables(folders: Sequence[RunFolder]) -> str:
    runs = [_Run(folder) for folder in folders]
    notes = " ".join(dict.fromkeys(run.scores["note"] for run in runs)).strip()
    sections = [notes, *_data_sizes(runs), *_models(runs), *_systems(runs)]
    return "\n\n".join(filter(None, sections))


def _data_sizes(runs: Sequence[_Run]) -> Iterator[str]:
    header = ["Corpus", "Origin", "Read", "Cleaned", "Selected", "Train", "Dev", "Test"]
    runs_by_table = defaultdict(list)
    for run in runs:
        rows: list[list[Cell]] = []
        for name, corpus in run.corpora.items():
            cleaned, sizes = run.counts["clean", name], run.counts["split", "corpora"]["sizes"][name]
            selected = run.counts.get(("select", name), {}).get("out")
            origin = [f"{corpus['source']}-{corpus['target']}", ", ".join(corpus["parts"])]
            rows.append([*origin, cleaned["in"], cleaned["out"], selected, sizes["train"], sizes["dev"], sizes["test"]])
        runs_by_table[table(header, rows)].append(run.name)
    for text, names in runs_by_table.items():
        yield f"## Table 2: sentence pairs ({', '.join(names)})\n\n{text}"


def _models(runs: Sequence[_Run]) -> Iterator[str]:
    rows: list[list[Cell]] = []
    for run in runs:
        for split in run.scores["splits"].values():
            direction, scores, trained = split["direction"], split["scores"], run.counts["train", split["model"]]
            sari = scores["sari"] if direction["source_language"] == direction["target_language"] else None
            training = [trained["best_steps"][0], trained["train_perplexity"], trained["dev_perplexity"]]
            name = f"{direction['source']}-{direction['target']}"
            rows.append([run.name, name, *training, scores["bleu"], scores["meteor"], sari])
    yield "## Table 3: each model on its own test split"
    yield table(["Run", "Direction", "Best step", "Train ppl", "Dev ppl", "BLEU", "METEOR", "SARI"], rows)


def _systems(runs: Sequence[_Run]) -> Iterator[str]:
    # Runs share a table only if their sentences and references are the same.
    runs_by_set = defaultdict(list)
    for run in runs:
        for name in run.scores["test_sets"]:
            outputs = run.folder.outputs(name)
            texts = [outputs / "source.txt", *sorted(outputs.glob("reference-*.txt"))]
            runs_by_set[name, tuple(tuple(read_lines(path)) for path in texts)].append(run)
    for (name, _), alike in runs_by_set.items():
        results = {run.name: run.scores["test_sets"][name] for run in alike}
        first = results[alike[0].name]
        about = filter(None, [first["label"], f"{first['sentences']:,} sentences"])
        yield f"## Table 4: test set {name} ({'; '.join(about)})"
        yield score_table(results)
        outputs = alike[0].folder.outputs(name)
        files = {"source": outputs / "source.txt", "reference": outputs / "reference-1.txt"}
        yield _examples(files | {run.name: run.folder.outputs(name) / "output.txt" for run in alike})


def _examples(files: dict[str, Path]) -> str:
    """The first sentences, so that none is picked for its looks. Indented, they stay plain text in Markdown."""
    width = max(map(len, files))
    examples = islice(zip(*map(read_lines, files.values()), strict=True), _EXAMPLES)
    return "\n\n".join(
        "\n".join(f"    {label:<{width}}  {text}" for label, text in zip(files, example, strict=True))
        for example in examples
    )
