"""The command `simplify`."""

import json
import logging
from argparse import Namespace
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import asdict
from itertools import accumulate

from data_prep.errors import UserError
from data_prep.files import read_lines
from data_prep.running_text import put_back, sentence_spans, sentences_at
from nmt_simplify.commands.terminal import write_out
from nmt_simplify.pipeline.loading import load
from nmt_simplify.systems.chain import Chain, Trace
from nmt_simplify.systems.guard import problems
from nmt_simplify.systems.steps import LexicalStep

log = logging.getLogger(__name__)


def simplify(arguments: Namespace) -> None:
    asked = {name: getattr(arguments, name) for name in ("length", "edit", "rarity")}
    chain = load(
        arguments.model,
        guard=arguments.guard,
        controls={name: ratio for name, ratio in asked.items() if ratio is not None},
        then=arguments.then,
        lexicons=arguments.lexicon,
        encoding=arguments.encoding,
    )
    if arguments.explain and all(step.neural for step in chain.steps):
        raise UserError(f"{arguments.model} is no lexical model, and only those can --explain.")
    sentences = list(read_lines(arguments.file, arguments.encoding))
    lines: Sequence[int] = range(1, len(sentences) + 1)
    if arguments.paragraphs:
        text = "".join(f"{line}\n" for line in sentences)
        line_starts = list(accumulate((len(line) + 1 for line in sentences), initial=0))
        spans = sentence_spans(text, chain.language)
        lines = [bisect_right(line_starts, start) for start, _ in spans]
        sentences = sentences_at(text, spans)
    traces = chain.trace(sentences)
    outputs = [trace.output for trace in traces]
    if arguments.json:
        write_out(*(_as_json(chain, line, trace) for line, trace in zip(lines, traces, strict=True)))
    elif arguments.paragraphs:
        write_out(*put_back(text, spans, outputs).split("\n")[:-1])
    else:
        write_out(*outputs)
    for line, trace in zip(lines, traces, strict=True):
        if arguments.explain:
            _explain(chain, line, trace)
        for flag in trace.flags:
            log.warning("line %d: %s", line, flag)
    if refused := sum(trace.refused for trace in traces):
        written = sum(bool(sentence.strip()) for sentence in sentences)
        log.warning("For %d of %d sentences, the guard refused the outputs and kept the text.", refused, written)


def _as_json(chain: Chain, line: int, trace: Trace) -> str:
    record = {"line": line} | asdict(trace)
    if not chain.guard.enabled:
        record["flags"] = problems(trace.source, chain.language, trace.output, chain.steps[-1].language)
    return json.dumps(record, ensure_ascii=False)


def _explain(chain: Chain, line: int, trace: Trace) -> None:
    for step, text in zip(chain.steps, [trace.source, *trace.hops.values()], strict=False):
        for decision in step.model.explain(text)[1] if isinstance(step, LexicalStep) else ():
            log.info("  line %d: %s", line, decision)
