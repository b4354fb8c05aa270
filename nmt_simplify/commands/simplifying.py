"""The command `simplify`."""

import logging
from argparse import Namespace

from data_prep.files import read_lines
from nmt_simplify.commands.terminal import write_out
from nmt_simplify.pipeline.loading import load, load_lexical

log = logging.getLogger(__name__)


def simplify(arguments: Namespace) -> None:
    lines = read_lines(arguments.file, arguments.encoding)
    if not arguments.explain:
        write_out(*load(arguments.model, lexicons=arguments.lexicon, encoding=arguments.encoding).simplify(list(lines)))
        return
    model = load_lexical(arguments.model, arguments.lexicon, arguments.encoding)
    for number, line in enumerate(list(lines), 1):
        output, decisions = model.explain(line)
        write_out(output)
        for decision in decisions:
            log.info("  line %d: %s", number, decision)
