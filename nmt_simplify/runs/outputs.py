"""What a run keeps of one test set: line-aligned text files, and each sentence's trace."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from data_prep.io.errors import UserError
from data_prep.io.files import expecting_layout, read_json, read_lines, write_json, write_lines
from nmt_simplify.systems.trace import StepTrace, Trace, trace_from_record

_TRACES, _GUARD = "traces.jsonl", "guard.json"
_REMEDY = "Copy the whole run folder again."


@dataclass(frozen=True)
class Outputs:
    """A test set's sources and references, with the output of each step and the final one."""

    sources: list[str]
    references: list[list[str]]
    hops: dict[str, list[str]]  # by the step's name, in order
    outputs: list[str]
    refused: list[bool] = field(default_factory=list)  # empty without the guard


def write_traces(folder: Path, traces: Sequence[Trace], references: list[list[str]], guarded: bool) -> None:
    """Write the traces, and the text files that follow from them."""
    hops = {name: [trace.hops[name] for trace in traces] for name in traces[0].hops}
    write_outputs(folder, Outputs([one.source for one in traces], references, hops, [one.output for one in traces]))
    write_lines(folder / _TRACES, (json.dumps(asdict(trace), ensure_ascii=False) for trace in traces))
    if guarded:
        write_json(folder / _GUARD, [{"refused": trace.refused, "flags": trace.flags} for trace in traces])


def write_outputs(folder: Path, texts: Outputs) -> None:
    """Write each of the texts as a file with one sentence a line."""
    write_lines(folder / "source.txt", texts.sources)
    for number, lines in enumerate(texts.references, 1):
        write_lines(folder / f"reference-{number}.txt", lines)
    for number, (name, lines) in enumerate(texts.hops.items(), 1):
        write_lines(folder / f"hop-{number}-{name}.txt", lines)
    write_lines(folder / "output.txt", texts.outputs)


def read_outputs(folder: Path) -> Outputs:
    """Read the text files, and refuse them if their lengths differ."""
    sources = list(read_lines(folder / "source.txt"))

    def read(path: Path) -> list[str]:
        if len(lines := list(read_lines(path))) != len(sources):
            raise UserError(f"{path} has {len(lines)} lines, but source.txt has {len(sources)}. Repeat the run.")
        return lines

    def numbered(kind: str) -> list[Path]:
        return sorted(folder.glob(f"{kind}-[0-9]*.txt"), key=lambda path: path.stem.split("-")[1].zfill(9))

    hops = {path.stem.split("-")[-1]: read(path) for path in numbered("hop")}
    refused = [one["refused"] for one in read_json(folder / _GUARD)] if (folder / _GUARD).exists() else []
    return Outputs(sources, list(map(read, numbered("reference"))), hops, read(folder / "output.txt"), refused)


def read_traces(folder: Path, texts: Outputs, languages: Mapping[str, str], output_language: str) -> list[Trace]:
    """Return each sentence's trace. `texts` are the folder's outputs, and `languages` those of the run's varieties.

    The text files are what is scored, so they decide. Where no stored trace agrees with them, as in a run of format 1,
    the trace has the texts alone.
    """
    stored = _stored_traces(folder / _TRACES)
    traces = []
    for place, source in enumerate(texts.sources):
        trace = Trace(source, source)
        for name, outputs in texts.hops.items():
            trace.add(StepTrace(name, languages.get(name, output_language), outputs[place]))
        agrees = place < len(stored) and (stored[place].source, stored[place].hops) == (source, trace.hops)
        traces.append(stored[place] if agrees else trace)
    return traces


def _stored_traces(path: Path) -> list[Trace]:
    if not path.exists():
        return []
    try:
        with expecting_layout(path, _REMEDY):
            return [trace_from_record(json.loads(line)) for line in path.read_bytes().splitlines()]
    except (json.JSONDecodeError, UnicodeError) as error:
        raise UserError(f"{path} is damaged ({error}). {_REMEDY}") from error
