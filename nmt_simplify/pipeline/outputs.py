"""A folder of line-aligned files: a set's sources and references, each hop's output and the final one."""

from dataclasses import dataclass, field
from pathlib import Path

from data_prep.errors import UserError
from data_prep.files import read_json, read_lines, write_json, write_lines
from nmt_simplify.systems.chain import Chain


@dataclass(frozen=True)
class Outputs:
    sources: list[str]
    references: list[list[str]]
    hops: dict[str, list[str]]  # by variety, in order
    outputs: list[str]
    refused: list[bool] = field(default_factory=list)  # empty without the guard


def write_traces(folder: Path, chain: Chain, sources: list[str], references: list[list[str]]) -> dict[str, int]:
    traces = chain.trace(sources)
    hops = {step.name: [trace.hops[step.name] for trace in traces] for step in chain.steps}
    write_outputs(folder, Outputs(sources, references, hops, [trace.output for trace in traces]))
    if chain.guard.enabled:
        write_json(folder / "guard.json", [{"refused": trace.refused, "flags": trace.flags} for trace in traces])
    return {"in": len(sources), "out": len(traces)}


def write_outputs(folder: Path, texts: Outputs) -> None:
    write_lines(folder / "source.txt", texts.sources)
    for number, lines in enumerate(texts.references, 1):
        write_lines(folder / f"reference-{number}.txt", lines)
    for number, (variety, lines) in enumerate(texts.hops.items(), 1):
        write_lines(folder / f"hop-{number}-{variety}.txt", lines)
    write_lines(folder / "output.txt", texts.outputs)


def read_outputs(folder: Path) -> Outputs:
    sources = list(read_lines(folder / "source.txt"))

    def read(path: Path) -> list[str]:
        if len(lines := list(read_lines(path))) != len(sources):
            raise UserError(f"{path} has {len(lines)} lines, but source.txt has {len(sources)}. Repeat the run.")
        return lines

    def numbered(kind: str) -> list[Path]:
        return sorted(folder.glob(f"{kind}-[0-9]*.txt"), key=lambda path: path.stem.split("-")[1].zfill(9))

    hops = {path.stem.split("-")[-1]: read(path) for path in numbered("hop")}
    refused = [one["refused"] for one in read_json(folder / "guard.json")] if (folder / "guard.json").exists() else []
    return Outputs(sources, list(map(read, numbered("reference"))), hops, read(folder / "output.txt"), refused)
