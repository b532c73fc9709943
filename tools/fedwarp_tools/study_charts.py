"""Figures of a study."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle
from typing import Optional

from .analysis import EFFICIENCY, SPEEDUP, Analysis, Configuration
from .drawing import COLOURS, GREY, MARKERS, Axes, Chart, format_ticks, in_byte_units, label
from .estimates import Estimate
from .plan import Options, describe
from .record import RESULT
from .tables import distinct_models, result_names
from .wording import count, number, rate

MOST_RESULTS = 12
MOST_CURVES = len(COLOURS)
MOST_TICKS = 12

Curves = dict[Options, list[tuple[float, Estimate]]]


def draw_curves(curves: Curves, axes: Axes, is_joined: bool = True) -> None:
    shown = [(options, sorted(points, key=lambda point: point[0])) for options, points in curves.items() if points]
    for (options, points), marker in zip(shown[:MOST_CURVES], cycle(MARKERS)):
        below = [0 if each.low is None else max(each.mean - each.low, 0) for _, each in points]
        above = [0 if each.high is None else max(each.high - each.mean, 0) for _, each in points]
        axes.errorbar([place for place, _ in points], [each.mean for _, each in points],
                      [below, above] if any(above) else None, marker=marker, linestyle="-" if is_joined else "",
                      elinewidth=1, label=label(describe(options)))
    if any(options for options, _ in shown):
        axes.legend(title=f"the first {MOST_CURVES} of {len(shown)}" if len(shown) > MOST_CURVES else None)


def against_ranks(analysis: Analysis, measure: str, axes: Axes, unit: float = 1) -> None:
    ranks = analysis.study.plan.ranks
    draw_curves({options: [(each.ranks, each.estimates[measure].times(1 / unit))
                           for each in curve if measure in each.estimates]
                 for options, curve in analysis.curves.items()}, axes)
    axes.set_xscale("log", base=2)
    if len(ranks) <= MOST_TICKS:
        axes.set_xticks(ranks)
    format_ticks(axes.xaxis, lambda value: f"{value:.0f}")
    axes.set(xlabel="ranks", xlim=(ranks[0] / 1.1, ranks[-1] * 1.1))


def means(analysis: Analysis, measure: str) -> list[float]:
    return [each.estimates[measure].mean for each in analysis.configurations if measure in each.estimates]


def speedup(analysis: Analysis, axes: Axes) -> None:
    most = analysis.study.plan.ranks[-1]
    baselines = sorted({each.baseline for each in analysis.configurations if each.baseline})
    for baseline in baselines:
        axes.plot([baseline, most], [1, most / baseline], "--", color=GREY, label="ideal" * (baseline == baselines[0]))
    against_ranks(analysis, SPEEDUP, axes)
    if not axes.get_legend():
        axes.legend(loc="upper left")
    values = [*means(analysis, SPEEDUP), most / baselines[0]]
    axes.set_yscale("log", base=2)
    format_ticks(axes.yaxis, lambda value: number(float(value), 3))
    if max(values) / min(values) < 4:
        axes.set_yticks([0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4])
    base = "the fewest ranks" if len(baselines) > 1 else count(baselines[0], "rank")
    axes.set(ylabel=f"{'scaled ' * bool(analysis.study.plan.weak)}speed-up over {base}",
             ylim=(min(values) / 1.25, max(values) * 1.25))


def efficiency(analysis: Analysis, axes: Axes) -> None:
    axes.axhline(1, linestyle="--", color=GREY)
    against_ranks(analysis, EFFICIENCY, axes)
    format_ticks(axes.yaxis, "{:.0%}".format)
    axes.set(ylabel="parallel efficiency", ylim=(0, 1.15 * max(means(analysis, EFFICIENCY))))


def event_rate(analysis: Analysis, axes: Axes) -> None:
    against_ranks(analysis, "events_per_second", axes)
    format_ticks(axes.yaxis, rate)
    axes.set(ylabel="committed events a second", ylim=(0, 1.25 * max(means(analysis, "events_per_second"))))


def memory(analysis: Analysis, axes: Axes) -> None:
    peaks = means(analysis, "peak_memory_bytes")
    unit, name = in_byte_units(peaks)
    against_ranks(analysis, "peak_memory_bytes", axes, unit)
    axes.set(ylabel=f"memory of the largest rank ({name})", ylim=(0, 1.25 * max(peaks) / unit))


def as_numbers(values: Sequence[str]) -> Optional[list[float]]:
    try:
        numbers = list(map(float, values))
    except ValueError:
        return None
    return numbers if all(map(math.isfinite, numbers)) else None


def against_option(analysis: Analysis, chosen: list[Configuration], measure: str, axes: Axes) -> None:
    """The first option that is swept runs along the axis, and the others make the curves."""
    name, values = next(iter(analysis.study.plan.sweep.items()))
    numbers = as_numbers(values)
    places = dict(zip(values, numbers or range(len(values))))
    curves: Curves = defaultdict(list)
    for each in chosen:
        if measure in each.estimates:
            curves[each.swept[1:] + each.grown].append((places[each.swept[0][1]], each.estimates[measure]))
    draw_curves(curves, axes, is_joined=bool(numbers))
    if not numbers:
        axes.set_xticks(range(len(values)), list(map(label, values)), rotation=30 if len(values) > 4 else 0)
        axes.set_xlim(-0.5, len(values) - 0.5)
    elif min(numbers) > 0 and max(numbers) / min(numbers) >= 100:
        axes.set_xscale("log")
        format_ticks(axes.xaxis, "{:g}".format)
        axes.minorticks_off()
    axes.set(xlabel=label(name), ylabel=label(measure.removeprefix(RESULT).replace("_", " ")))


def spread(model: Configuration, measure: str, axes: Axes) -> None:
    by_seed = {run.seed: outcome.measures[measure] for run, outcome in model.completed if measure in outcome.measures}
    estimate = model.estimates[measure]
    axes.hist(list(by_seed.values()), min(math.isqrt(len(by_seed)) + 2, 40), color=COLOURS[5], edgecolor="white")
    axes.axvspan(estimate.low, estimate.high, color=COLOURS[1], alpha=0.2, linewidth=0)
    axes.axvline(estimate.mean, color=COLOURS[1])
    axes.locator_params("x", nbins=5)
    axes.locator_params("y", integer=True)
    axes.set(xlabel=label(measure.removeprefix(RESULT)), ylabel="replications")


def speed_charts(analysis: Analysis) -> Iterator[Chart]:
    if means(analysis, SPEEDUP):
        yield Chart("speed-up", "Speed-up.", partial(speedup, analysis))
        yield Chart("efficiency", "Efficiency: the speed-up as a share of the ideal.", partial(efficiency, analysis))
        yield Chart("event-rate", "The rate of committed events.", partial(event_rate, analysis))
        yield Chart("memory-by-ranks", "Peak memory.", partial(memory, analysis))
    elif analysis.study.plan.sweep and means(analysis, "run_seconds"):
        yield Chart("run-time", "The time of a run.",
                    partial(against_option, analysis, analysis.configurations, "run_seconds"))


def result_charts(analysis: Analysis) -> Iterator[Chart]:
    models = distinct_models(analysis)
    for measure in result_names(analysis)[:MOST_RESULTS]:
        name = measure.removeprefix(RESULT)
        if analysis.study.plan.sweep:
            yield Chart(f"sweep-{name}", f"{name}.", partial(against_option, analysis, models, measure))
        elif len(models) == 1 and measure in models[0].estimates and models[0].estimates[measure].deviation:
            yield Chart(f"replications-{name}", f"{name} over the seeds, with the mean and its interval.",
                        partial(spread, models[0], measure))
