"""The `nmt-simplify` command."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from data_prep.errors import UserError
from data_prep.files import STANDARD_INPUT, read_lines
from data_prep.progress import log_to_standard_error
from data_prep.readers import read_columns
from nmt_simplify import load, score
from nmt_simplify.report.tables import score_table, thesis_tables


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments, rest = parser.parse_known_args(argv)
    if rest and (arguments.command is not _run or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    arguments.more_overrides = rest  # those after -m
    try:
        with log_to_standard_error():
            arguments.command(arguments)
    except (UserError, OSError) as error:
        print(f"nmt-simplify: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("nmt-simplify: interrupted. The same command picks up from here.", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("nmt-simplify", description="Train, use and score text simplification systems.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    run = commands.add_parser("run", help="prepare data, train a system and score it")
    run.add_argument("overrides", nargs="*", help="such as system=zeroshot profile=open decode.beam_size=4")
    run.add_argument("-m", "--multirun", action="store_true", help="run every combination of KEY=A,B values")
    run.set_defaults(command=_run)

    simplify = commands.add_parser("simplify", help="simplify text, one sentence a line")
    simplify.add_argument("--model", required=True, metavar="RUN_FOLDER", help="a finished run")
    simplify.add_argument("file", nargs="?", type=Path, default=STANDARD_INPUT, help="default: standard input")
    simplify.set_defaults(command=_simplify)

    scoring = commands.add_parser("score", help="score any system's output beside the baselines")
    scoring.add_argument("--source", required=True, type=Path, metavar="FILE")
    scoring.add_argument("--output", required=True, type=Path, metavar="FILE")
    scoring.add_argument("--refs", required=True, type=Path, metavar="FILE", nargs="+", help="one for each set")
    scoring.add_argument("--lang", required=True, help="the output's language, such as nl or en")
    scoring.add_argument("--json", action="store_true", help="print every score and signature as JSON")
    scoring.set_defaults(command=_score)

    for command in simplify, scoring:
        command.add_argument("--encoding", default="utf-8", help="of the input (default: utf-8)")
    return parser


def _run(arguments: argparse.Namespace) -> None:
    from nmt_simplify.config import load_configs
    from nmt_simplify.pipeline.run import run

    configs = load_configs([*arguments.overrides, *arguments.more_overrides], arguments.multirun)
    folders = [(run(config), config.until) for config in configs]
    if scored := [folder for folder, until in folders if until == "score"]:
        _write(thesis_tables(scored))


def _simplify(arguments: argparse.Namespace) -> None:
    _write(*load(arguments.model).simplify(list(read_lines(arguments.file, arguments.encoding))))


def _score(arguments: argparse.Namespace) -> None:
    sources, outputs, *references = read_columns(
        [arguments.source, arguments.output, *arguments.refs], arguments.encoding
    )
    result = score(sources, outputs, references, arguments.lang)
    _write(json.dumps(result, indent=1) if arguments.json else score_table({arguments.output.name: result}))


def _write(*lines: str) -> None:
    # UTF-8 whatever the locale, as the input is.
    sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode(errors="surrogateescape"))
