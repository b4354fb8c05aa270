"""The commands `score` and `report`."""

import json
import logging
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from data_prep.errors import UserError
from data_prep.readers import read_columns
from data_prep.sheets import write_csv
from nmt_simplify.commands.terminal import write_out
from nmt_simplify.metrics.comparison import Comparison
from nmt_simplify.metrics.scoring import OUTPUT, summary
from nmt_simplify.metrics.settings import ScoreSettings
from nmt_simplify.report.findings import Findings
from nmt_simplify.report.score_tables import full_table, signature_table
from nmt_simplify.report.table import Table, write_tables

log = logging.getLogger(__name__)


def score(arguments: Namespace) -> None:
    files = {OUTPUT: arguments.output}
    if files.keys() & (rivals := named(arguments.against)).keys():
        raise UserError(f"{OUTPUT!r} is what the tables call the --output file. Give the --against file another name.")
    comparison = Comparison(*read_systems(arguments, files | rivals), arguments.lang, score_settings(arguments))
    if arguments.per_sentence:
        rows = [{"system": name} | row for name in comparison.systems for row in comparison.sentences(name)]
        write_csv(arguments.per_sentence, [list(rows[0]), *(list(row.values()) for row in rows)])
    title = f"Scores of {arguments.output.name} ({len(comparison.sources):,} sentences)"
    tables = [full_table(comparison, title), signature_table(comparison, "Signatures")]
    export_tables(tables, arguments)
    if arguments.json:
        for warning in comparison.warnings:
            log.warning("%s", warning)
    write_out(json.dumps(summary(comparison), indent=1) if arguments.json else markdown(tables))


def report(arguments: Namespace) -> None:
    export_tables(write_page(Findings(arguments.runs, score_settings(arguments)), arguments.out), arguments)


def score_settings(arguments: Namespace) -> ScoreSettings:
    return ScoreSettings(arguments.meaning_model, arguments.nlgeval, arguments.resamples, arguments.seed)


def named(paths: Sequence[Path]) -> dict[str, Path]:
    """By file name, or by path where two share a name."""
    names = [path.name for path in paths]
    return {path.name if names.count(path.name) == 1 else str(path): path for path in paths}


def read_systems(
    arguments: Namespace, files: dict[str, Path]
) -> tuple[list[str], dict[str, list[str]], list[list[str]]]:
    paths = [arguments.source, *files.values(), *arguments.refs]
    sources, *columns = read_columns(paths, [arguments.encoding] * len(paths))
    return sources, dict(zip(files, columns, strict=False)), columns[len(files) :]


def write_page(findings: Findings, path: Path) -> list[Table]:
    from nmt_simplify.report.html_page import write_report

    tables = write_report(findings, path)
    log.info("The report is at %s", path)
    return tables


def export_tables(tables: Sequence[Table], arguments: Namespace) -> None:
    if arguments.tables:
        write_tables(tables, arguments.tables)


def markdown(tables: Sequence[Table]) -> str:
    return "\n\n".join(table.markdown() for table in tables)
