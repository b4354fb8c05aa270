"""The limits on input. Past them a file is a mistake, and would otherwise take all memory or many hours."""

from data_prep.io.errors import UserError

LINE_CHARACTERS = 1_000_000
SENTENCE_CHARACTERS = 100_000  # to simplify or to score
HELD_BYTES = 100 * 10**6  # of a file that is held in memory; corpora and the text to simplify are streamed
UNPACKED_WORKBOOK_BYTES = 10 * HELD_BYTES
ROWS_TO_HEADER = 100


def check_sentence_length(sentence: str, name: str) -> None:
    if len(sentence) > SENTENCE_CHARACTERS:
        raise UserError(
            f"{name} has {len(sentence):,} characters; the limit for a sentence is {SENTENCE_CHARACTERS:,}. "
            "Put each sentence on a line of its own, or simplify running text with --paragraphs."
        )
