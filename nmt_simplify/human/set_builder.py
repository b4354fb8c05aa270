"""Builds a test set as in section 4.2 of Evers (2021): sample pairs, translate them, and have them corrected."""

import logging
import random
from collections import Counter
from pathlib import Path

from data_prep.built_set import BuiltSet
from data_prep.corpora import Source
from data_prep.io.errors import UserError, raise_problems
from data_prep.io.files import expecting_layout, new_folder, read_lines, write_lines
from data_prep.io.sheets import Rows, read_sheet, whole_number, write_csv, write_xlsx
from data_prep.readers import read_columns, read_rows
from data_prep.text import TextSettings, normalise, sentence_key
from nmt_simplify.runs.finished import open_runs
from nmt_simplify.runs.loading import load_hop

log = logging.getLogger(__name__)

_HEADER = ["pair", "original complex", "original simple", "source (correct this)", "reference (correct this)"]
_NOTES = [
    "`source` translates the complex sentence, and `reference` the simple one. Correct both where they are wrong.",
    "To leave a pair out, delete its row. To split a pair in two, copy its row, with the same number under `pair`.",
]


def sample_pairs(folder: Path, corpus: Source, lang: str, size: int, seed: int) -> None:
    """Draw pairs whose sides differ, and which share no complex sentence."""
    pairs: dict[str, list[str]] = {}
    dropped: Counter[str] = Counter()
    for row in read_rows(corpus):
        if len(row) != 2:
            raise UserError(f"{corpus.files[0]} gives {len(row)} texts a row. Give two files, or two --columns.")
        sides = [normalise(text, lang, TextSettings(lowercase=False, strip_punctuation=False)) for text in row]
        key, simple_key = map(sentence_key, sides)
        if not all(sides):
            dropped["empty"] += 1
        elif key == simple_key:
            dropped["with equal sides"] += 1
        elif pairs.setdefault(key, sides) is not sides:
            dropped["repeated"] += 1
    if not 1 <= size <= len(pairs):
        raise UserError(f"Cannot draw {size} pairs from the {len(pairs):,} usable ones. Change --pairs.")
    drawn = random.Random(seed).sample(list(pairs.values()), size)
    with new_folder(folder) as unfinished:
        built = BuiltSet(unfinished)
        write_lines(built.originals, (side for pair in drawn for side in pair))
        built.describe({"corpus": [Path(file).name for file in corpus.files], "lang": lang, "seed": seed})
    skipped = ", ".join(f"{count:,} {reason}" for reason, count in dropped.items()) or "none"
    log.info("Drew %d of %d pairs (skipped: %s) into %s.", size, len(pairs), skipped, BuiltSet(folder).originals)


def export_sheet(folder: Path, run: str | None, translations: Path | None, encoding: str = "utf-8") -> None:
    """Write the sheet to correct: with a run's translations, the user's own, or none."""
    built = BuiltSet(folder)
    description, originals = built.description(), list(read_lines(built.originals))
    sheets = built.sheet, built.sheet.with_suffix(".csv")
    if present := [str(sheet) for sheet in sheets if sheet.exists()]:
        raise UserError(f"{' and '.join(present)} may hold corrections. To export again, move or delete them.")
    drafts, translator = [""] * len(originals), None
    if run:
        drafts, translator = _translate(run, originals, description["lang"]), Path(run).resolve().name
    elif translations:
        drafts, translator = read_columns([built.originals, translations], ["utf-8", encoding])[1], translations.name
    numbers = range(1, len(originals) // 2 + 1)
    rows: Rows = [_HEADER, *zip(numbers, originals[::2], originals[1::2], drafts[::2], drafts[1::2], strict=True)]
    built.describe(description | {"translator": translator, "drafts": drafts})
    write_xlsx(sheets[0], rows, _NOTES, {})
    write_csv(sheets[1], rows)
    log.info("Correct %s or %s, then run `nmt-simplify testset import`.", *sheets)


def _translate(folder: str, originals: list[str], lang: str) -> list[str]:
    (run,) = open_runs([folder])
    ends = run.route[0], run.route[-1]
    usable = [
        hop
        for hop in run.trained.values()
        if hop.direction.source_language == lang != hop.direction.target_language == run.languages[ends[0]]
    ]
    if not usable:
        raise UserError(f"{folder} has no model from {lang} into {run.languages[ends[0]]}. Use --translations FILE.")
    log.warning("A test set that a run has translated favours that run. Correct every row.")
    drafts = list(originals)
    for side, variety in enumerate(ends):
        # A zero-shot model can write either variety; a pivot has one model into this language.
        hop = next((hop for hop in usable if hop.direction.target == variety), usable[0])
        drafts[side::2] = load_hop(run.folder, hop).simplify(originals[side::2])
    return drafts


def import_sheet(folder: Path, sheet: Path, encoding: str = "utf-8") -> None:
    built = BuiltSet(folder)
    description, size = built.description(), len(list(read_lines(built.originals))) // 2
    with expecting_layout(folder, "Sample and export it again, with the same seed."):
        drafts = description.get("drafts") or [""] * 2 * size
        exported: dict[int | None, list[str]] = {
            number: drafts[2 * number - 2 : 2 * number] for number in range(1, size + 1)
        }
    rows, problems = [], []
    for number, (pair, *texts) in read_sheet(sheet, [_HEADER[0], *_HEADER[-2:]], encoding):
        rows.append((whole_number(pair), [" ".join(text.split()) for text in texts]))
        if whole_number(pair) not in exported:
            problems.append(f"{sheet}, row {number}: `pair` is {pair[:40]!r}; it must be a number from 1 to {size}.")
        if not all(texts):
            problems.append(f"{sheet}, row {number}: the source or reference is empty. Fill it in, or delete the row.")
    raise_problems(problems if rows else [f"{sheet} has no rows below its header."])
    corrected = sum(texts != [" ".join(draft.split()) for draft in exported[pair]] for pair, texts in rows)
    translator = description.get("translator")
    label = f"translated by {translator}, {corrected} of {len(rows)} rows corrected" if translator else "translated"
    write_lines(built.sources, (texts[0] for _, texts in rows))
    write_lines(built.references, (texts[1] for _, texts in rows))
    built.describe(description | {"label": label})
    left_out = len(exported.keys() - {pair for pair, _ in rows})
    log.info("Imported %d rows (%s); %d pairs were left out.", len(rows), label, left_out)
    log.info("To score on them and keep their originals out of training: data.built_test_sets.NAME=%s", folder)
