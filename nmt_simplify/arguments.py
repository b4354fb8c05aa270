"""The command line's grammar. Each command sets `command` to its function in `commands`, as module:name."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from data_prep.io.files import STANDARD_INPUT
from nmt_simplify.metrics.settings import MEANING_MODEL


def build_parser() -> ArgumentParser:
    parser = ArgumentParser("nmt-simplify", description="Train, use and evaluate text simplification systems.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    run = _command(commands, "run", "prepare data, train a system and score it")
    run.add_argument("overrides", nargs="*", help="such as system=zeroshot profile=open decode.beam_size=4")
    run.add_argument("-m", "--multirun", action="store_true", help="run every combination of KEY=A,B values")
    run.add_argument("--jobs", type=int, default=1, metavar="N", help="with -m: make this many runs side by side")
    run.add_argument("--report", type=Path, metavar="PAGE", help="end by writing the HTML report of these runs")

    study = _command(commands, "study", "run a study's experiments over its seeds, and write one table")
    study.add_argument("file", type=Path, help="such as experiments/remedies.yaml")
    study.add_argument("overrides", nargs="*", help="for every run, such as profile=open")
    study.add_argument("--seeds", type=int, nargs="+", metavar="N", help="default: the study's")
    study.add_argument("--only", nargs="+", metavar="ROW", help="run only these rows")
    study.add_argument("-o", "--out", type=Path, metavar="FOLDER", help="default: runs/studies/NAME")

    check = _command(commands, "gpu-check", "try this machine's GPU, and estimate the time of the thesis profile")
    check.add_argument("overrides", nargs="*", help="as for run; engine.device=cpu tries the CPU instead")

    cache = _command(commands, "cache", "show what the cache of stages holds, or prune it")
    cache.add_argument(
        "--cache-dir", type=Path, default=Path("runs/.cache"), metavar="FOLDER", help="default: runs/.cache"
    )
    cache.add_argument("--prune", action="store_true", help="delete the entries whose runs have all been deleted")
    cache.add_argument("--older-than", type=float, metavar="DAYS", help="and also those unused for this long")

    simplify = _command(commands, "simplify", "simplify text, one sentence a line")
    simplify.add_argument("--model", required=True, help="lexical-en, lexical-nl or a finished run's folder")
    simplify.add_argument("file", nargs="?", type=Path, default=STANDARD_INPUT, help="default: standard input")
    simplify.add_argument("--paragraphs", action="store_true", help="take running text, and keep its layout")
    simplify.add_argument("--json", action="store_true", help="print each sentence's trace as a line of JSON")
    reasons = "show each edit, hard word and rejected candidate on standard error"
    simplify.add_argument("--explain", action="store_true", help=reasons)
    bare = "give the bare system's output, even if it loses a number, unit or negation"
    simplify.add_argument("--no-guard", action="store_false", dest="guard", help=bare)
    simplify.add_argument("--then", metavar="MODEL", help="follow the system with this lexical model")
    controls = simplify.add_argument_group("for a model with control tokens; the defaults come from its dev set")
    controls.add_argument("--length", type=float, metavar="RATIO", help="0.8 asks for a fifth fewer characters")
    controls.add_argument("--edit", type=float, metavar="RATIO", help="similarity to the source; 1 asks for a copy")
    controls.add_argument("--rarity", type=float, metavar="RATIO", help="under 1 asks for more common words")
    lexical = simplify.add_argument_group("for a lexical model")
    sheet = "your own terms, in the columns `term` and `plain` of a CSV or xlsx file; may be repeated"
    lexical.add_argument("--lexicon", action="append", type=Path, default=[], metavar="SHEET", help=sheet)
    _encoding(simplify)

    score = _command(commands, "score", "score any system's output beside the baselines")
    score.add_argument("--output", required=True, type=Path, metavar="FILE")
    _test_files(score, required=True)
    score.add_argument("--against", type=Path, metavar="FILE", nargs="+", default=[], help="other systems' outputs")
    score.add_argument("--json", action="store_true", help="print every score and signature as JSON")
    score.add_argument("--per-sentence", type=Path, metavar="CSV", help="write each sentence's problems and scores")
    _scoring(score)

    report = _command(commands, "report", "write one HTML page about finished runs")
    report.add_argument("runs", nargs="+", metavar="RUN_FOLDER")
    report.add_argument("-o", "--out", type=Path, default=Path("report.html"), help="default: report.html")
    _scoring(report)

    for name, about, add in (
        ("survey", "have people rate outputs, or test their comprehension", _survey),
        ("testset", "build a test set", _testset),
    ):
        add(commands.add_parser(name, help=about).add_subparsers(required=True, metavar="STEP"))
    return parser


def _survey(steps: Any) -> None:
    export = _command(steps, "export", "write a blinded form and sheet for each rater", "survey")
    export.add_argument("folder", type=Path, help="a new folder")
    systems = export.add_mutually_exclusive_group(required=True)
    systems.add_argument("--runs", nargs="+", metavar="RUN_FOLDER")
    systems.add_argument("--outputs", nargs="+", type=Path, metavar="FILE", help="with --source, --refs and --lang")
    export.add_argument("--test-set", metavar="NAME", help="of the runs (default: their first)")
    _test_files(export, required=False)
    export.add_argument("--raters", nargs="+", default=["rater1", "rater2", "rater3"], metavar="NAME")
    export.add_argument("--sentences", type=int, metavar="N", help="rate a random sample (default: all)")
    export.add_argument("--baselines", action="store_true", help="have the copy and the truncation rated too")
    export.add_argument("--instructions", metavar="nl|en", help="default: the sentences' language, or else en")
    export.add_argument("--seed", type=int, default=1, help="for the sample, order and codes (default: 1)")

    quiz = _command(steps, "comprehension", "write counterbalanced multiple-choice forms", "survey")
    quiz.add_argument("folder", type=Path, help="a new folder")
    quiz.add_argument("--model", default="lexical-en", help="a lexical model (default: lexical-en)")
    sheet = "CSV or xlsx, with the columns instruction, question, correct and wrong (default: the bundled ones)"
    quiz.add_argument("--questions", type=Path, metavar="SHEET", help=sheet)
    quiz.add_argument("--participants", type=int, required=True, metavar="N", help="an even number")
    quiz.add_argument("--items", type=int, metavar="N", help="for each participant (default: 50, or all if fewer)")
    quiz.add_argument("--seed", type=int, default=1, help="default: 1")
    _encoding(quiz)

    answers = _command(steps, "import", "add raters' answers, and print the tables", "survey")
    answers.add_argument("folder", type=Path, help="the survey's folder")
    answers.add_argument("answers", nargs="*", type=Path, help="CSV or xlsx files; none prints the tables again")
    answers.add_argument("--partial", action="store_true", help="accept files in which answers are missing")
    _encoding(answers)
    _scoring(answers)


def _testset(steps: Any) -> None:
    sample = _command(steps, "sample", "draw pairs from a simplification corpus", "testset")
    sample.add_argument("folder", type=Path, help="a new folder")
    sample.add_argument("corpus", nargs="+", help="a complex and a simple file, or one table")
    sample.add_argument("--pairs", type=int, default=100, metavar="N", help="default: 100")
    sample.add_argument("--columns", nargs=2, metavar=("COMPLEX", "SIMPLE"), help="names, or numbers from 1")
    sample.add_argument("--format", metavar="tsv|csv|xlsx", help="of a table (default: by its name)")
    sample.add_argument("--delimiter", default=",", help="of a CSV file (default: a comma)")
    sample.add_argument("--lang", default="en", help="the corpus's language (default: en)")
    sample.add_argument("--seed", type=int, default=1, help="default: 1")

    export = _command(steps, "export", "write the sheet of translations to correct", "testset")
    export.add_argument("folder", type=Path)
    drafts = export.add_mutually_exclusive_group()
    drafts.add_argument("--model", metavar="RUN_FOLDER", help="translate with this run")
    drafts.add_argument("--translations", type=Path, metavar="FILE", help="a line for each line of originals.txt")

    corrected = _command(steps, "import", "make the corrected sheet a test set", "testset")
    corrected.add_argument("folder", type=Path)
    corrected.add_argument("sheet", type=Path, help="CSV or xlsx")
    for step in sample, export, corrected:
        _encoding(step)


def _command(commands: Any, name: str, about: str, parent: str = "") -> ArgumentParser:
    command: ArgumentParser = commands.add_parser(name, help=about, description=f"{about[0].upper()}{about[1:]}.")
    command.set_defaults(command=f"{parent}:{parent}_{name}" if parent else f"{name.replace('-', '_')}:main")
    return command


def _encoding(command: ArgumentParser) -> None:
    command.add_argument("--encoding", default="utf-8", help="of the input (default: utf-8)")


def _test_files(command: ArgumentParser, required: bool) -> None:
    command.add_argument("--source", required=required, type=Path, metavar="FILE")
    command.add_argument("--refs", required=required, type=Path, metavar="FILE", nargs="+", help="one for each set")
    command.add_argument("--lang", required=required, help="the output's language, such as nl or en")
    _encoding(command)


def _scoring(command: ArgumentParser) -> None:
    meaning = "add meaning similarity, by a multilingual embedding model"
    command.add_argument("--meaning", action="store_const", const=MEANING_MODEL, dest="meaning_model", help=meaning)
    command.add_argument("--meaning-model", metavar="NAME", help="the same, by this sentence-transformers model")
    command.add_argument("--nlgeval", action="store_true", help="add METEOR as nlg-eval runs it; needs Java")
    command.add_argument("--resamples", type=int, default=1000, metavar="N", help="default: 1000")
    command.add_argument("--seed", type=int, default=1, help="for the resamples (default: 1)")
    command.add_argument("--tables", type=Path, metavar="FOLDER", help="write each table as Markdown, CSV and LaTeX")
