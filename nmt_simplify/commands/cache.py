"""The command `cache`."""

from argparse import Namespace
from itertools import groupby

from data_prep.downloads import data_folder
from data_prep.io.errors import UserError
from nmt_simplify.commands.terminal import write_out
from nmt_simplify.experiment.pruning import Stored, survey
from nmt_simplify.report.table import Cell, Table


def main(arguments: Namespace) -> None:
    """Show what the cache holds, and prune it if asked."""
    if arguments.older_than is not None and not arguments.older_than >= 0:
        raise UserError(f"--older-than is {arguments.older_than}; it must be 0 days or more.")
    folder = arguments.cache_dir.expanduser()
    entries = list(survey(folder, arguments.older_than, arguments.prune))
    rows = [_row(stage, list(group)) for stage, group in groupby(entries, lambda entry: entry.stage)]
    gone = "Pruned" if arguments.prune else "To prune"
    header = ["Stage", "Entries", "MB", "Idle days", gone, f"{gone}, MB"]
    note = f"Finished runs need none of it. Downloads are never pruned; they are in {data_folder()}"
    write_out(Table(f"The cache in {folder}", header, [*rows, _row("all", entries)], note).markdown())


def _row(name: str, entries: list[Stored]) -> list[Cell]:
    sizes, prunable = [entry.size / 1e6 for entry in entries], [entry.size / 1e6 for entry in entries if entry.prunable]
    idle = min((entry.idle_days for entry in entries), default=0)
    return [name, len(sizes), float(sum(sizes)), int(idle), len(prunable), float(sum(prunable))]
