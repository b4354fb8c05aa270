"""The command `simplify`."""

import json
import logging
from argparse import Namespace
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import accumulate
from tempfile import SpooledTemporaryFile

from data_prep.io.files import read_lines
from data_prep.io.limits import check_sentence_length
from nmt_simplify.checks.findings import TextPair
from nmt_simplify.commands.terminal import write_out
from nmt_simplify.documents.running_text import continues, put_back, sentence_spans, sentences_at
from nmt_simplify.runs.loading import load
from nmt_simplify.systems.chain import Chain
from nmt_simplify.systems.explanation import explain
from nmt_simplify.systems.trace import Trace

log = logging.getLogger(__name__)

_BLOCK_CHARACTERS = 200_000  # enough to fill the decoder's batches
_SPOOLED_BYTES = 2**22  # more input than this waits in a nameless temporary file


def main(arguments: Namespace) -> None:
    """Simplify a file or standard input, block by block."""
    asked = {name: getattr(arguments, name) for name in ("length", "edit", "rarity")}
    chain = load(
        arguments.model,
        guard=arguments.guard,
        controls={name: ratio for name, ratio in asked.items() if ratio is not None},
        then=arguments.then,
        lexicons=arguments.lexicon,
        encoding=arguments.encoding,
    )
    first, refused, written = 1, 0, 0
    for block in _blocks(_checked_lines(arguments), arguments.paragraphs):
        traces = _simplify_block(chain, block, first, arguments)
        first += len(block)
        refused += sum(trace.refused for trace in traces)
        written += sum(bool(trace.source.strip()) for trace in traces)
    if refused:
        log.warning("For %d of %d sentences, the guard refused the outputs and kept the text.", refused, written)


def _checked_lines(arguments: Namespace) -> Iterator[str]:
    """All input is read first, so that a bad line far down gives an error and not half an output."""
    with SpooledTemporaryFile(_SPOOLED_BYTES, "w+", encoding="utf-8", newline="\n") as spool:
        for number, line in enumerate(read_lines(arguments.file, arguments.encoding), 1):
            if not arguments.paragraphs:
                check_sentence_length(line, f"Line {number}")
            spool.write(f"{line}\n")
        spool.seek(0)
        yield from (line[:-1] for line in spool)


def _blocks(lines: Iterable[str], paragraphs: bool) -> Iterator[list[str]]:
    block: list[str] = []
    characters = 0
    for line in lines:
        if characters >= _BLOCK_CHARACTERS and not (paragraphs and continues(block[-1], line)):
            yield block
            block, characters = [], 0
        block.append(line)
        characters += len(line) + 1
    yield block


def _simplify_block(chain: Chain, block: list[str], first: int, arguments: Namespace) -> list[Trace]:
    sentences, lines = block, list(range(first, first + len(block)))
    if arguments.paragraphs:
        text, line_ends = "".join(f"{line}\n" for line in block), list(accumulate(len(line) + 1 for line in block))
        spans = sentence_spans(text, chain.language)
        sentences, lines = sentences_at(text, spans), [first + bisect_right(line_ends, start) for start, _ in spans]
    traces = chain.trace(sentences, lines=lines)
    outputs = [trace.output for trace in traces]
    if arguments.json:
        write_out(*(_as_json(chain, line, trace) for line, trace in zip(lines, traces, strict=True)))
    elif arguments.paragraphs:
        write_out(*put_back(text, spans, outputs).split("\n")[:-1])
    else:
        write_out(*outputs)
    for line, trace in zip(lines, traces, strict=True):
        if arguments.explain:
            for explanation in explain(trace):
                log.info("  line %d: %s", line, explanation)
        for flag in trace.flags:
            log.warning("line %d: %s", line, flag)
    return traces


def _as_json(chain: Chain, line: int, trace: Trace) -> str:
    record = {"line": line} | asdict(trace)
    if not chain.guard.enabled:
        from nmt_simplify.checks.rules.check import check_rules

        (findings,) = check_rules([TextPair(trace.source, chain.language, trace.output, chain.steps[-1].language)])
        record["flags"] = [finding.message for finding in findings]
    return json.dumps(record, ensure_ascii=False)
