"""What the commands that score have in common: their options, their input files and their tables."""

import logging
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from data_prep.readers import read_columns
from nmt_simplify.metrics.settings import ScoreSettings
from nmt_simplify.report.findings import Findings
from nmt_simplify.report.table import Table, write_tables

log = logging.getLogger(__name__)


def score_settings(arguments: Namespace) -> ScoreSettings:
    """Return the scoring options of the command line."""
    return ScoreSettings(arguments.meaning_model, arguments.nlgeval, arguments.resamples, arguments.seed)


def named(paths: Sequence[Path]) -> dict[str, Path]:
    """Return the files by their names, or by their paths where two share a name."""
    names = [path.name for path in paths]
    return {path.name if names.count(path.name) == 1 else str(path): path for path in paths}


def read_systems(
    arguments: Namespace, files: dict[str, Path]
) -> tuple[list[str], dict[str, list[str]], list[list[str]]]:
    """Read the sources, each system's outputs and the references, which must have equal lengths."""
    paths = [arguments.source, *files.values(), *arguments.refs]
    sources, *columns = read_columns(paths, [arguments.encoding] * len(paths))
    return sources, dict(zip(files, columns, strict=False)), columns[len(files) :]


def write_page(findings: Findings, path: Path) -> list[Table]:
    """Write the HTML report, and return its tables."""
    from nmt_simplify.report.html_page import write_report

    tables = write_report(findings, path)
    log.info("The report is at %s", path)
    return tables


def export_tables(tables: Sequence[Table], arguments: Namespace) -> None:
    """Write the tables to the folder of --tables, if one is named."""
    if arguments.tables:
        write_tables(tables, arguments.tables)


def markdown(tables: Sequence[Table]) -> str:
    """Return the tables as one text for the terminal."""
    return "\n\n".join(table.markdown() for table in tables)
