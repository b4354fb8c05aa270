"""The report's plots, as SVG."""

import io
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, ParamSpec

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatter

from nmt_simplify.metrics.comparison import Comparison
from nmt_simplify.report.labels import METRICS, system_label
from nmt_simplify.report.score_tables import estimate

P = ParamSpec("P")
_SYSTEM_COLOUR, _BASELINE_COLOUR = "#1f5fa8", "#8a8f98"
_LONGEST_LABEL = 44
_WIDTH = 11


def _svg(draw: Callable[P, Figure]) -> Callable[P, bytes]:
    @wraps(draw)
    def rendered(*arguments: P.args, **options: P.kwargs) -> bytes:
        picture = io.BytesIO()
        # A run's name is no formula, and the same runs give the same bytes.
        with matplotlib.rc_context({"text.parse_math": False, "svg.hashsalt": "report", "font.size": 9}):
            figure = draw(*arguments, **options)
            for axes in figure.axes:
                axes.spines[["top", "right"]].set_visible(False)
            figure.savefig(picture, format="svg", metadata={"Date": None, "Creator": None})
        return picture.getvalue()

    return rendered


@_svg
def score_plot(comparison: Comparison) -> Figure:
    systems, metrics = list(comparison.scores), ("sari", "bleu", "faithful")
    figure = Figure((_WIDTH, 0.7 + 0.3 * len(systems)), layout="constrained")
    for axes, metric in zip(figure.subplots(1, len(metrics), sharey=True), metrics, strict=True):
        for row, system in enumerate(systems):
            value, low, high = estimate(comparison, system, metric)
            colour = _SYSTEM_COLOUR if system in comparison.systems else _BASELINE_COLOUR
            axes.plot([low, high], [row, row], color=colour)
            axes.plot(value, row, "o", color=colour, markersize=4)
        axes.set(title=METRICS[metric], ylim=(len(systems) - 0.5, -0.5))
        axes.set_yticks(range(len(systems)), [_short(system_label(system)) for system in systems])
        axes.grid(axis="x", alpha=0.3)
    return figure


@_svg
def similarity_plot(similarities: Sequence[float]) -> Figure:
    figure = Figure((_WIDTH, 2), layout="constrained")
    axes = figure.subplots()
    axes.hist(similarities, bins=60, color=_SYSTEM_COLOUR)
    axes.set(xlabel="Cosine to the nearest seed", ylabel="Selected pairs")
    return figure


@_svg
def learning_plot(histories: Mapping[str, Sequence[Mapping[str, float]]]) -> Figure:
    """Plot one model's validations in each run."""
    keys = list(dict.fromkeys(key for history in histories.values() for key in history[0] if key != "step"))
    figure = Figure((_WIDTH, 2.3), layout="constrained")
    for axes, key in zip(figure.subplots(1, len(keys)), keys, strict=True):
        for history in histories.values():
            measured = [point for point in history if key in point]
            axes.plot([point["step"] for point in measured], [point[key] for point in measured], ".-")
        axes.set(title="Train perplexity" if key == "train_perplexity" else f"Dev {key}", xlabel="Step")
        if key.endswith("perplexity"):
            axes.set_yscale("log")
            axes.yaxis.set_major_formatter(LogFormatter())
            axes.yaxis.set_minor_formatter(LogFormatter(labelOnlyBase=False))
    figure.legend(figure.axes[0].lines, list(map(_short, histories)), loc="outside right upper", frameon=False)
    return figure


@_svg
def k_and_r_plot(points: Sequence[Mapping[str, float]]) -> Figure:
    figure = Figure((_WIDTH, 2.3), layout="constrained")
    axes = figure.subplots()
    for r in dict.fromkeys(point["r"] for point in points):
        line = [point for point in points if point["r"] == r]
        axes.plot([point["k"] for point in line], [point["sari"] for point in line], ".-", label=f"r = {r:g}")
    axes.set(xlabel="Concepts (k)", ylabel="SARI", xticks=sorted({point["k"] for point in points}))
    figure.legend(loc="outside right upper", frameon=False)
    return figure


@_svg
def threshold_plot(points: Sequence[Mapping[str, Any]]) -> Figure:
    figure = Figure((_WIDTH, 2.3), layout="constrained")
    hard, *others = figure.subplots(1, 3)
    places, systems = range(len(points)), list(points[0]["systems"])
    hard.plot(places, [point["hard"] for point in points], ".-", color=_BASELINE_COLOUR)
    hard.set(title="Hard words %")
    for axes, metric in zip(others, ("sari", "pinc"), strict=True):
        for system in systems:
            axes.plot(places, [point["systems"][system][metric] for point in points], ".-")
        axes.set(title=METRICS[metric])
    for axes in figure.axes:
        axes.set_xticks(places, [str(point["threshold"]) for point in points], rotation=45)
        axes.set(xlabel="Threshold")
    figure.legend(others[0].lines, systems, loc="outside right upper", frameon=False)
    return figure


def _short(label: str) -> str:
    """Runs of a sweep differ at the end of their names."""
    return label if len(label) <= _LONGEST_LABEL else f"{label[:14]}…{label[15 - _LONGEST_LABEL :]}"
