"""The page for one run."""

import shlex
from typing import Any

from . import losses, result_charts, run_charts
from .diagnosis import diagnose
from .page import MOST_ROWS, Page
from .record import Record, event_rate, statistics_of
from .wording import count, number, printable, rate, size

MOST_TABLES = 20
BRIEF = ("count", "mean", "deviation", "min", "p50", "p99", "max")


def text_of(value: Any) -> str:
    return printable(value) if isinstance(value, str) else number(value, 6)


def add_facts(page: Page, record: Record) -> None:
    seconds, events = record["run_seconds"], record["committed_events"]
    page.facts([("ranks", number(record["ranks"])), ("LPs", number(record["lps"])), ("committed events", rate(events)),
                ("rolled back", rate(record["rolled_back_events"])), ("run", f"{number(seconds, 3)} s"),
                ("set-up", f"{number(record['setup_seconds'], 3)} s"), ("events/s", rate(event_rate(record))),
                ("peak memory", size(record["peak_memory_bytes"])), ("digest", record["digest"])])


def add_performance(page: Page, record: Record) -> None:
    page.charts(run_charts.charts_of(record))
    if record["ranks"] > 1:
        page.table([["rank", "host", "LPs", "committed", "rolled back", "sent to other ranks", "useful time", "memory"],
                    *([str(place), *(text_of(rank[name]) for name in ("host", "lps", "committed_events",
                                                                      "rolled_back_events", "remote_events")),
                       f"{losses.shares_of(rank)[losses.COMMITTED]:.0%}", size(rank["peak_memory_bytes"])]
                      for place, rank in enumerate(record["by_rank"]))], "Each rank's figures")


def brief(result: Any) -> str:
    if not isinstance(result, dict):
        return text_of(result)
    statistics = statistics_of(result)
    return (", ".join(f"{name} {number(statistics[name])}" for name in BRIEF if name in statistics)
            or f"a {result['shape']} of {count(len(result['rows']), 'row')}")


def add_results(page: Page, record: Record) -> None:
    results = record["results"]
    page.table([["result", "value"], *([printable(name), brief(result)] for name, result in results.items())])
    page.charts(result_charts.charts_of(results))
    tables = [(name, each) for name, each in results.items() if isinstance(each, dict) and each["shape"] == "table"]
    for name, table in tables[:MOST_TABLES]:
        shown = [list(map(text_of, row)) for row in (table["columns"], *table["rows"][:MOST_ROWS])]
        page.table(shown + table["rows"][MOST_ROWS:], f"The table {printable(name)}")


def run_page(record: Record) -> tuple[Page, str]:
    """The page and its headline."""
    page = Page(f"{printable(record['model'])} on {count(record['ranks'], 'rank')}")
    diagnosis = diagnose(record)
    page.verdict(*diagnosis, is_bad=record["status"] != "completed")
    add_facts(page, record)
    if record["run_seconds"] > 0:
        page.heading("How the run went")
        add_performance(page, record)
    if record["results"]:
        page.heading("The model's results")
        add_results(page, record)
    page.heading("What was run")
    settings = {name: record[name] for name in ("version", "mpi", "compiler", "mode", "placement", "balance", "seed",
                                                "end", "warm_up", "reached") if name in record}
    page.table([["setting", "value"], ["command", printable(shlex.join(record["command"]))],
                *([printable(name), printable(str(value))] for name, value in
                  (*settings.items(), *record["parameters"].items()) if value is not None)])
    return page, diagnosis.headline
