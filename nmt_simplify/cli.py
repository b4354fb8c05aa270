"""The `nmt-simplify` command. Heavy libraries are imported by the commands that need them."""

import json
import logging
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from data_prep.corpora import Source
from data_prep.errors import UserError
from data_prep.files import read_lines
from data_prep.progress import log_to_standard_error
from data_prep.readers import read_columns
from data_prep.sheets import write_csv
from nmt_simplify.arguments import build_parser
from nmt_simplify.human import set_builder
from nmt_simplify.human.answers import import_answers
from nmt_simplify.human.comprehension import is_comprehension
from nmt_simplify.human.survey import Design
from nmt_simplify.metrics.comparison import Comparison
from nmt_simplify.metrics.scoring import OUTPUT, summary
from nmt_simplify.metrics.settings import ScoreSettings
from nmt_simplify.pipeline.loading import load, load_lexical
from nmt_simplify.report.findings import Findings
from nmt_simplify.report.score_tables import full_table, signature_table
from nmt_simplify.report.table import Table, write_tables
from nmt_simplify.report.thesis_tables import thesis_text

log = logging.getLogger(__name__)


def main(argv: Sequence[str] | None = None) -> int:
    parser = build_parser()
    arguments, rest = parser.parse_known_args(argv)
    # argparse leaves over the words of a list that goes on after an option.
    listed = {"run": "overrides", "report": "runs", "survey_import": "answers"}.get(arguments.command)
    if rest and (listed is None or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if listed:
        setattr(arguments, listed, [*getattr(arguments, listed), *rest])
    try:
        with log_to_standard_error():
            _COMMANDS[arguments.command](arguments)
    except (UserError, OSError) as error:
        print(f"nmt-simplify: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("nmt-simplify: interrupted. The same command picks up from here.", file=sys.stderr)
        return 130
    return 0


def _run(arguments: Namespace) -> None:
    from nmt_simplify.config import load_configs
    from nmt_simplify.pipeline.run import run

    configs = load_configs(arguments.overrides, arguments.multirun)
    folders = [(run(config).path, config.until) for config in configs]
    if scored := [folder for folder, until in folders if until == "score"]:
        findings = Findings(scored, configs[0].score)
        _write(thesis_text(findings))
        if arguments.report:
            _write_report(findings, arguments.report)


def _simplify(arguments: Namespace) -> None:
    lines = read_lines(arguments.file, arguments.encoding)
    if not arguments.explain:
        _write(*load(arguments.model, lexicons=arguments.lexicon, encoding=arguments.encoding).simplify(list(lines)))
        return
    model = load_lexical(arguments.model, arguments.lexicon, arguments.encoding)
    for number, line in enumerate(list(lines), 1):
        output, decisions = model.explain(line)
        _write(output)
        for decision in decisions:
            log.info("  line %d: %s", number, decision)


def _score(arguments: Namespace) -> None:
    files = {OUTPUT: arguments.output}
    if files.keys() & (rivals := _named(arguments.against)).keys():
        raise UserError(f"{OUTPUT!r} is what the tables call the --output file. Give the --against file another name.")
    comparison = Comparison(*_read_systems(arguments, files | rivals), arguments.lang, _settings(arguments))
    if arguments.per_sentence:
        rows = [{"system": name} | row for name in comparison.systems for row in comparison.sentences(name)]
        write_csv(arguments.per_sentence, [list(rows[0]), *(list(row.values()) for row in rows)])
    title = f"Scores of {arguments.output.name} ({len(comparison.sources):,} sentences)"
    tables = [full_table(comparison, title), signature_table(comparison, "Signatures")]
    _export(tables, arguments)
    if arguments.json:
        for warning in comparison.warnings:
            log.warning("%s", warning)
    _write(json.dumps(summary(comparison), indent=1) if arguments.json else _markdown(tables))


def _report(arguments: Namespace) -> None:
    _export(_write_report(Findings(arguments.runs, _settings(arguments)), arguments.out), arguments)


def _survey_export(arguments: Namespace) -> None:
    from nmt_simplify.human.export import export_survey, rated_set

    design = Design(arguments.raters, arguments.sentences, arguments.baselines, arguments.seed)
    if arguments.runs:
        shared = rated_set(arguments.runs, arguments.test_set)
        texts, lang = (shared.sources, shared.systems, shared.references), shared.lang
    elif arguments.source and arguments.refs and arguments.lang:
        texts, lang = _read_systems(arguments, _named(arguments.outputs)), arguments.lang
    else:
        raise UserError("--outputs needs --source, --refs and --lang too.")
    export_survey(arguments.folder, *texts, lang, design, arguments.instructions)


def _survey_comprehension(arguments: Namespace) -> None:
    from nmt_simplify.human.comprehension_export import export_comprehension, read_tasks

    model = load_lexical(arguments.model)
    tasks, lang = read_tasks(arguments.questions, model, arguments.encoding), model.resources.lang
    export_comprehension(arguments.folder, tasks, lang, arguments.participants, arguments.items, arguments.seed)


def _survey_import(arguments: Namespace) -> None:
    from nmt_simplify.human.analysis import analyse_survey
    from nmt_simplify.human.comprehension_analysis import analyse_comprehension
    from nmt_simplify.report.comprehension_tables import comprehension_tables
    from nmt_simplify.report.rating_tables import rating_tables

    if arguments.answers:
        import_answers(arguments.folder, list(map(Path, arguments.answers)), arguments.encoding, arguments.partial)
    if is_comprehension(arguments.folder):
        tables = comprehension_tables(analyse_comprehension(arguments.folder))
    else:
        tables = rating_tables(analyse_survey(arguments.folder, _settings(arguments)))
    _export(tables, arguments)
    _write(_markdown(tables))


def _testset_sample(arguments: Namespace) -> None:
    corpus = Source(
        arguments.corpus,
        arguments.format,
        arguments.columns or [],
        delimiter=arguments.delimiter,
        encoding=arguments.encoding,
    )
    set_builder.sample_pairs(arguments.folder, corpus, arguments.lang, arguments.pairs, arguments.seed)


def _testset_export(arguments: Namespace) -> None:
    set_builder.export_sheet(arguments.folder, arguments.model, arguments.translations, arguments.encoding)


def _testset_import(arguments: Namespace) -> None:
    set_builder.import_sheet(arguments.folder, arguments.sheet, arguments.encoding)


_COMMANDS = {
    "run": _run,
    "simplify": _simplify,
    "score": _score,
    "report": _report,
    "survey_export": _survey_export,
    "survey_comprehension": _survey_comprehension,
    "survey_import": _survey_import,
    "testset_sample": _testset_sample,
    "testset_export": _testset_export,
    "testset_import": _testset_import,
}


def _settings(arguments: Namespace) -> ScoreSettings:
    return ScoreSettings(arguments.meaning_model, arguments.nlgeval, arguments.resamples, arguments.seed)


def _named(paths: Sequence[Path]) -> dict[str, Path]:
    """By file name, or by path where two share a name."""
    names = [path.name for path in paths]
    return {path.name if names.count(path.name) == 1 else str(path): path for path in paths}


def _read_systems(
    arguments: Namespace, files: dict[str, Path]
) -> tuple[list[str], dict[str, list[str]], list[list[str]]]:
    paths = [arguments.source, *files.values(), *arguments.refs]
    sources, *columns = read_columns(paths, [arguments.encoding] * len(paths))
    return sources, dict(zip(files, columns, strict=False)), columns[len(files) :]


def _write_report(findings: Findings, path: Path) -> list[Table]:
    from nmt_simplify.report.html_page import write_report

    tables = write_report(findings, path)
    log.info("The report is at %s", path)
    return tables


def _export(tables: Sequence[Table], arguments: Namespace) -> None:
    if arguments.tables:
        write_tables(tables, arguments.tables)


def _markdown(tables: Sequence[Table]) -> str:
    return "\n\n".join(table.markdown() for table in tables)


def _write(*lines: str) -> None:
    # UTF-8 whatever the locale, as the input is.
    sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode(errors="surrogateescape"))
    sys.stdout.buffer.flush()
