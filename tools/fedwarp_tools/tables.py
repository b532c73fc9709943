"""A study as tables: for people, and as CSV files."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Optional

from .analysis import EFFICIENCY, SPEEDUP, Analysis, Configuration
from .estimates import Estimate
from .files import write_whole
from .plan import Options
from .record import RESULT
from .wording import number, printable, rate, size

Table = list[list[str]]  # the first row names the columns

LESSER_STATISTIC = re.compile(r"(.*)\.(count|min|max|deviation|interval|p\d+(\.\d)?)")
NO_ESTIMATES = {"run_seconds": (0, None, None, None, None)}  # so that a configuration that failed has a row
RUNS, SUMMARY = "runs.csv", "summary.csv"


def cell(value: object) -> object:
    """A spreadsheet would take text that starts with one of these for a formula."""
    if isinstance(value, str) and re.match(r"\s*[-+=@]", value) and not re.fullmatch(r"[-+][\d.eE+-]+", value):
        return "'" + value
    return value


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(map(cell, row) for row in rows)
    write_whole(path, text.getvalue())


def values_of(options: Options) -> list[str]:
    return [value for _, value in options]


def write_files(analysis: Analysis) -> None:
    plan, outcomes = analysis.study.plan, analysis.outcomes
    options = [f"option.{name}" for name in (*plan.sweep, *plan.weak)]
    measures = list({name: None for outcome in outcomes.values() for name in outcome.measures})
    write_csv(analysis.study.folder / RUNS, [
        [*options, "ranks", "seed", "repeat", "status", "digest", "agrees", *measures, "reason", "folder"],
        *([*values_of(run.options), run.ranks, run.seed, run.repeat, outcome.status, outcome.digest,
           analysis.agrees(run), *map(outcome.measures.get, measures), outcome.reason, f"runs/{run.name}"]
          for run, outcome in outcomes.items())])
    write_csv(analysis.study.folder / SUMMARY, [
        [*options, "ranks", "failed", "baseline_ranks", "measure", "n", "mean", "deviation", "low", "high"],
        *([*values_of(each.swept + each.grown), each.ranks, each.failed, each.baseline, name, *estimate]
          for each in analysis.configurations
          for name, estimate in (each.estimates or NO_ESTIMATES).items())])


def with_interval(estimate: Optional[Estimate], text: Callable[[float], str] = number) -> str:
    if not estimate:
        return ""
    if estimate.low is None or estimate.high is None or text(estimate.low) == text(estimate.high):
        return text(estimate.mean)
    return f"{text(estimate.mean)} ({text(estimate.low)} to {text(estimate.high)})"


def speed_table(analysis: Analysis) -> Table:
    def mean(name: str, text: Callable[[float], str]) -> Callable[[Configuration], str]:
        return lambda each: text(each.estimates[name].mean) if name in each.estimates else ""

    plan = analysis.study.plan
    columns: dict[str, Callable[[Configuration], str]] = {
        "ranks": lambda each: str(each.ranks),
        "used": lambda each: number(each.estimates["ranks_used"].mean, 3) if each.left_ranks_idle else "",
        "completed": lambda each: str(len(each.completed)),
        "failed": lambda each: str(each.failed or ""),
        "seconds": mean("run_seconds", lambda value: number(value, 3)),
        "events/s": mean("events_per_second", rate),
        "speed-up": lambda each: with_interval(each.estimates.get(SPEEDUP), "{:.2f}".format),
        "efficiency": mean(EFFICIENCY, "{:.0%}".format),
        "against": lambda each: str(each.baseline or ""),
        "memory": mean("peak_memory_bytes", size)}
    if len({each.baseline for each in analysis.configurations} - {None}) < 2:
        del columns["against"]
    shown = {name: text for name, text in columns.items() if any(map(text, analysis.configurations))}
    return [[*plan.sweep, *plan.weak, *shown],
            *([*map(printable, values_of(each.swept + each.grown)), *(text(each) for text in shown.values())]
              for each in analysis.configurations)]


def result_names(analysis: Analysis) -> list[str]:
    """Of a histogram or a series, only the mean."""
    names = {name: None for each in analysis.configurations for name in each.estimates if name.startswith(RESULT)}
    return [name for name in names
            if not ((lesser := LESSER_STATISTIC.fullmatch(name)) and f"{lesser[1]}.mean" in names)]


def distinct_models(analysis: Analysis) -> list[Configuration]:
    """Ranks change no result, so of those that differ in nothing else, the one with the most runs stands for all."""
    if analysis.study.plan.weak:
        return analysis.configurations
    return [max(curve, key=lambda each: len(each.completed)) for curve in analysis.curves.values()]


def result_table(analysis: Analysis) -> Table:
    plan, models = analysis.study.plan, distinct_models(analysis)
    return [["result", *plan.sweep, *plan.weak, "seeds", "mean"],
            *([printable(name.removeprefix(RESULT)), *map(printable, values_of(each.swept + each.grown)),
               str(each.estimates[name].n), with_interval(each.estimates[name])]
              for name in result_names(analysis) for each in models if name in each.estimates)]


def aligned(table: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*table)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)
