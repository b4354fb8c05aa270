"""The command `survey`."""

from argparse import Namespace
from pathlib import Path

from data_prep.io.errors import UserError
from nmt_simplify.commands.scored_output import export_tables, markdown, named, read_systems, score_settings
from nmt_simplify.commands.terminal import write_out
from nmt_simplify.human.answers import import_answers
from nmt_simplify.human.comprehension import is_comprehension
from nmt_simplify.human.survey import Design
from nmt_simplify.runs.loading import load_lexical


def survey_export(arguments: Namespace) -> None:
    """Write a rating survey's forms."""
    from nmt_simplify.human.export import export_survey, rated_set

    design = Design(arguments.raters, arguments.sentences, arguments.baselines, arguments.seed)
    if arguments.runs:
        shared = rated_set(arguments.runs, arguments.test_set)
        texts, lang = (shared.sources, shared.systems, shared.references), shared.lang
    elif arguments.source and arguments.refs and arguments.lang:
        texts, lang = read_systems(arguments, named(arguments.outputs)), arguments.lang
    else:
        raise UserError("--outputs needs --source, --refs and --lang too.")
    export_survey(arguments.folder, *texts, lang, design, arguments.instructions)


def survey_comprehension(arguments: Namespace) -> None:
    """Write a comprehension study's forms."""
    from nmt_simplify.human.comprehension_export import export_comprehension, read_tasks

    model = load_lexical(arguments.model)
    tasks, lang = read_tasks(arguments.questions, model, arguments.encoding), model.resources.lang
    export_comprehension(arguments.folder, tasks, lang, arguments.participants, arguments.items, arguments.seed)


def survey_import(arguments: Namespace) -> None:
    """Add the raters' answers to a survey, and print its tables."""
    from nmt_simplify.human.analysis import analyse_survey
    from nmt_simplify.human.comprehension_analysis import analyse_comprehension
    from nmt_simplify.report.comprehension_tables import comprehension_tables
    from nmt_simplify.report.rating_tables import rating_tables

    if arguments.answers:
        import_answers(arguments.folder, list(map(Path, arguments.answers)), arguments.encoding, arguments.partial)
    if is_comprehension(arguments.folder):
        tables = comprehension_tables(analyse_comprehension(arguments.folder))
    else:
        tables = rating_tables(analyse_survey(arguments.folder, score_settings(arguments)))
    export_tables(tables, arguments)
    write_out(markdown(tables))
