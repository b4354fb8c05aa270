"""The command `report`."""

from argparse import Namespace

from nmt_simplify.commands.scored_output import export_tables, score_settings, write_page
from nmt_simplify.report.findings import Findings


def main(arguments: Namespace) -> None:
    """Write the HTML page about some finished runs."""
    export_tables(write_page(Findings(arguments.runs, score_settings(arguments)), arguments.out), arguments)
