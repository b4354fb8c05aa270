"""The `nmt-simplify` command."""

import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from data_prep.io.errors import UserError
from data_prep.io.progress import log_to_standard_error
from data_prep.io.workers import wait_without_spinning
from nmt_simplify.arguments import build_parser

# The list argument of each command that has one.
_LISTS = {"run:main": "overrides", "study:main": "overrides", "report:main": "runs", "survey:survey_import": "answers"}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code. A user's mistake gives 2, with one message."""
    parser = build_parser()
    arguments, rest = parser.parse_known_args(argv)
    # argparse leaves over the words of a list that goes on after an option.
    listed = _LISTS.get(arguments.command)
    if rest and (listed is None or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if listed:
        setattr(arguments, listed, [*getattr(arguments, listed), *rest])
    wait_without_spinning()
    try:
        with log_to_standard_error():
            resolve_name(f"nmt_simplify.commands.{arguments.command}")(arguments)
    except BrokenPipeError:  # as after `| head`; the last flush must not fail too
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (UserError, OSError) as error:
        print(f"nmt-simplify: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("nmt-simplify: interrupted. The same command picks up from here.", file=sys.stderr)
        return 130
    return 0
