"""The command `score`."""

import json
import logging
from argparse import Namespace

from data_prep.io.errors import UserError
from data_prep.io.sheets import write_csv
from nmt_simplify.commands.scored_output import export_tables, markdown, named, read_systems, score_settings
from nmt_simplify.commands.terminal import write_out
from nmt_simplify.metrics.comparison import Comparison
from nmt_simplify.metrics.scoring import OUTPUT, summary
from nmt_simplify.report.score_tables import full_table, signature_table

log = logging.getLogger(__name__)


def main(arguments: Namespace) -> None:
    """Score a file of outputs beside the baselines and any rivals."""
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
