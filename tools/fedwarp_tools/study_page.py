"""The page for a study."""

import shlex
from functools import partial
from typing import Optional

from . import losses, run_page, study_charts, tables
from .analysis import EFFICIENCY, SPEEDUP, Analysis, Configuration
from .attempt import RECORD
from .diagnosis import Diagnosis, diagnose
from .drawing import Axes, Chart
from .page import Page
from .plan import Run, describe
from .record import Record, read_record
from .run_charts import stack_shares
from .wording import count, printable

MUCH_SLOWER = 1.25


def event_cost(record: Record) -> float:
    return float(max(record[losses.COMMITTED.figure], 1) / max(record["committed_events"], 1))


def typical_run(configuration: Configuration) -> Run:
    by_time = sorted(configuration.completed, key=lambda pair: pair[1].measures["run_seconds"])
    return by_time[(len(by_time) - 1) // 2][0]


def typical_record(analysis: Analysis, configuration: Configuration) -> Record:
    return read_record(analysis.study.folder_of(typical_run(configuration)) / RECORD)


def widest(analysis: Analysis) -> Optional[Configuration]:
    """Of those on the most ranks, the one that took longest."""
    completed = [each for each in analysis.configurations if each.completed]
    return max(completed, key=lambda each: (each.ranks, each.estimates["run_seconds"].mean)) if completed else None


def time_by_ranks(records: list[Record], axes: Axes) -> None:
    stack_shares(list(map(losses.shares_of, records)), list(range(len(records))), 0.8, axes)
    axes.set_xticks(range(len(records)), [str(record["ranks"]) for record in records])
    axes.set_xlabel("ranks")


def with_options(configuration: Configuration) -> str:
    return f" with {printable(describe(configuration.swept))}" if configuration.swept else ""


def explain(analysis: Analysis, focus: Configuration) -> Diagnosis:
    record = typical_record(analysis, focus)
    headline, details, advice = diagnose(record)
    if not focus.baseline or focus.baseline == focus.ranks:
        return Diagnosis(headline, details, advice)
    base = next(each for each in analysis.curves[focus.swept] if each.ranks == focus.baseline)
    slowdown = event_cost(record) / event_cost(typical_record(analysis, base))
    if slowdown > MUCH_SLOWER:
        details.append(f"An event itself took {slowdown:.1f} times as long as on {count(base.ranks, 'rank')}: ranks "
                       "save states, and share caches and memory.")
        advice.append("Keep the LPs' states small.")
    return Diagnosis(f"On {count(focus.ranks, 'rank')}{with_options(focus)}, the speed-up is "
                     f"{focus.estimates[SPEEDUP].mean:.2f}, or {focus.estimates[EFFICIENCY].mean:.0%} of the ideal. "
                     f"{headline}", details, advice)


def add_verdict(page: Page, analysis: Analysis, focus: Optional[Configuration]) -> str:
    sentences = analysis.faults()
    advice: list[str] = []
    if focus and focus.ranks > 1:
        headline, details, advice = explain(analysis, focus)
        sentences += [headline, *details]
    elif not sentences:
        sentences = [f"{count(len(analysis.outcomes), 'run')} completed, and none failed."]
    page.verdict(sentences[0], sentences[1:], advice, is_bad=not analysis.is_sound)
    return sentences[0]


def add_troubles(page: Page, analysis: Analysis) -> None:
    rows = [[run.name, analysis.outcomes[run].status, analysis.outcomes[run].reason]
            for run in analysis.failed + analysis.unfinished]
    rows += [[run.name, "disagrees", f"its digest is {analysis.digest(run)}"]
             for key in analysis.disagreements for run in analysis.twins[key]]
    page.heading("Runs that need a look")
    page.table([["run", "status", "cause"], *rows], rest_in=tables.RUNS)


def add_speed(page: Page, analysis: Analysis, focus: Configuration) -> None:
    page.heading("Speed")
    page.table(tables.speed_table(analysis), rest_in=tables.SUMMARY)
    charts = list(study_charts.speed_charts(analysis))
    curve = [typical_record(analysis, each) for each in analysis.curves[focus.swept] if each.completed]
    if len(curve) > 1:
        caption = f"Where the time went{with_options(focus)}."
        charts.insert(2, Chart("time-by-ranks", caption, partial(time_by_ranks, curve)))
    page.charts(charts)


def add_results(page: Page, analysis: Analysis, _: Configuration) -> None:
    if tables.result_names(analysis):
        page.heading("The model's results")
        page.table(tables.result_table(analysis), rest_in=tables.SUMMARY)
        page.charts(study_charts.result_charts(analysis))


def add_typical_run(page: Page, analysis: Analysis, focus: Configuration) -> None:
    record = typical_record(analysis, focus)
    page.heading(f"A typical run on {count(focus.ranks, 'rank')}")
    page.paragraph(f"This is `{typical_run(focus).name}`.")
    run_page.add_facts(page, record)
    run_page.add_performance(page, record)
    if any(isinstance(result, dict) for result in record["results"].values()):
        run_page.add_results(page, record)


def study_page(analysis: Analysis) -> tuple[Page, str]:
    """The page and its headline."""
    page = Page(f"A study of {printable(shlex.join(analysis.study.plan.words))}")
    focus = widest(analysis)
    headline = add_verdict(page, analysis, focus)
    if analysis.method():
        page.paragraph(" ".join(analysis.method()))
    if not analysis.is_sound:
        add_troubles(page, analysis)
    if focus:
        for add in (add_speed, add_results) if analysis.study.plan.is_scaling else (add_results, add_speed):
            add(page, analysis, focus)
        add_typical_run(page, analysis, focus)
    return page, headline
