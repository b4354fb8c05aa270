"""METEOR as nlg-eval 2.3.0 runs it: the METEOR 1.5 program with its English settings, whatever the language."""

import shutil
import subprocess
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from data_prep.io.errors import UserError
from nmt_simplify.metrics.meteor import MeteorParameters
from nmt_simplify.metrics.metric import Counts, Metric
from nmt_simplify.metrics.segments import Segment

_ENGLISH = MeteorParameters(alpha=0.85, beta=0.2, gamma=0.6)
_CONTENT_WEIGHT = 0.75
_MATCHER_WEIGHTS = (1.0, 0.6, 0.8, 0.6)  # exact, stem, synonym, paraphrase
_STATISTICS = 23
_START_SECONDS, _SECONDS_A_REFERENCE = 120, 0.5


class NlgEvalMeteor(Metric):
    """Counts: weighted matches and length of the output, the same of the reference, mean matches, and chunks."""

    names = ("meteor_nlgeval",)

    def __init__(self) -> None:
        package, java = find_spec("pycocoevalcap"), shutil.which("java")
        if package is None or not package.submodule_search_locations:
            raise UserError("nlg-eval's METEOR needs an extra. In the project's folder: pip install \".[meteor]\"")
        if java is None:
            raise UserError("nlg-eval's METEOR needs Java. Install a Java runtime, so that `java` is on the PATH.")
        jar = Path(next(iter(package.submodule_search_locations))) / "meteor" / "meteor-1.5.jar"
        # Java's defaults follow the user's locale, in encoding and in decimal mark.
        locale = ["-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US"]
        self._command = [java, *locale, "-Xmx2G", "-jar", str(jar), "-", "-", "-stdio", "-l", "en", "-norm"]

    def count(self, segments: Sequence[Segment]) -> list[Counts]:
        requests = "".join(
            " ||| ".join(["SCORE", *map(_field, segment.references), _field(segment.output)]) + "\n"
            for segment in segments
        )
        limit = _START_SECONDS + _SECONDS_A_REFERENCE * sum(len(segment.references) for segment in segments)
        try:
            # All requests go in at once and the input is closed, so neither side can wait for the other.
            done = subprocess.run(self._command, input=requests.encode(), capture_output=True, timeout=limit)
        except subprocess.TimeoutExpired as error:
            raise UserError(f"The METEOR program gave no answer in {limit:.0f} seconds. Check `java`.") from error
        answers = [line.split() for line in done.stdout.splitlines()]
        answers = [answer for answer in answers if len(answer) == _STATISTICS]
        if done.returncode or len(answers) != len(segments):
            cause = " ".join(done.stderr.decode(errors="replace").split())[:300]
            raise UserError(
                f"The METEOR program stopped after {len(answers)} of {len(segments)} sentences "
                f"(status {done.returncode}: {cause}). It needs a working Java and 2 GB of memory."
            )
        return [_counts(list(map(float, answer))) for answer in answers]

    def score_counts(self, totals: Counts) -> list[float]:
        output_matches, output_length, reference_matches, reference_length, matches, chunks = totals
        if not matches:
            return [0.0]
        return [_ENGLISH.score(output_matches / output_length, reference_matches / reference_length, chunks / matches)]

    def signature(self, reference_count: int) -> str:
        return f"nrefs:{reference_count}|lang:en|norm:yes|match:exact+stem+synonym+paraphrase|as:nlg-eval-2.3.0"


def _field(text: str) -> str:
    """Without the protocol's separator and line ends."""
    return text.replace("|||", "").replace("\r", " ").replace("\n", " ").strip()


def _counts(statistics: list[float]) -> Counts:
    lengths, function_words, by_matcher = statistics[:2], statistics[2:4], statistics[4:20]
    chunks, *matched = statistics[20:]

    def weigh(content: float, function: float) -> float:
        return _CONTENT_WEIGHT * content + (1 - _CONTENT_WEIGHT) * function

    counts = []
    for side in 0, 1:
        matches = map(weigh, by_matcher[side::4], by_matcher[side + 2 :: 4])
        counts.append(sum(weight * match for weight, match in zip(_MATCHER_WEIGHTS, matches, strict=True)))
        counts.append(weigh(lengths[side] - function_words[side], function_words[side]))
    is_complete = chunks == 1 and matched == lengths
    return [*counts, sum(matched) / 2, 0 if is_complete else chunks]
