"""The command `testset`."""

from argparse import Namespace

from data_prep.corpora import Source
from nmt_simplify.human import set_builder


def testset_sample(arguments: Namespace) -> None:
    """Draw the pairs of a new test set from a corpus."""
    corpus = Source(
        arguments.corpus,
        arguments.format,
        arguments.columns or [],
        delimiter=arguments.delimiter,
        encoding=arguments.encoding,
    )
    set_builder.sample_pairs(arguments.folder, corpus, arguments.lang, arguments.pairs, arguments.seed)


def testset_export(arguments: Namespace) -> None:
    """Write the sheet of translations to correct."""
    set_builder.export_sheet(arguments.folder, arguments.model, arguments.translations, arguments.encoding)


def testset_import(arguments: Namespace) -> None:
    """Make the corrected sheet a test set."""
    set_builder.import_sheet(arguments.folder, arguments.sheet, arguments.encoding)
