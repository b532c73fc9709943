"""Figures of how a run went."""

from collections.abc import Iterator
from functools import partial
from operator import itemgetter
from typing import Any

from . import losses
from .drawing import COLOURS, Axes, Chart, format_ticks, in_byte_units, label, legend_above, whole_ticks
from .record import Record, columns_of
from .wording import rate

MOST_BARS = 128
MOST_TYPES = 12
NEVER = (None, 2 ** 63 - 1)  # GVT once no event is left, in the two types of time
CAUSES = {"rolled_back_by_stragglers": "a straggler", "rolled_back_by_cancellations": "a cancellation",
          "rolled_back_by_window": "a full window", "rolled_back_by_stops": "a stop at GVT"}


def gvt(timeline: dict[str, list[Any]], axes: Axes) -> None:
    points = [(seconds, time) for seconds, time in zip(timeline["seconds"], timeline["gvt"]) if time not in NEVER]
    axes.plot(*zip(*points))
    axes.set(xlabel="wall time (s)", ylabel="GVT (simulated time)", xlim=0)


def memory(timeline: dict[str, list[Any]], axes: Axes) -> None:
    unit, name = in_byte_units(timeline["memory_bytes"])
    values = [value / unit for value in timeline["memory_bytes"]]
    axes.plot(timeline["seconds"], values)
    axes.set(xlabel="wall time (s)", ylabel=f"memory of the largest rank ({name})", xlim=0, ylim=(0, 1.1 * max(values)))


def stack_shares(shares: list[dict[losses.Use, float]], places: list[float], width: float, axes: Axes) -> None:
    below = [0.0] * len(shares)
    for use, colour in zip(losses.USES, COLOURS):
        heights = [each[use] for each in shares]
        if any(heights):
            axes.bar(places, heights, width, below, color=colour, label=use.label)
            below = [sum(pair) for pair in zip(below, heights)]
    format_ticks(axes.yaxis, "{:.0%}".format)
    axes.set(ylabel="share of the time", ylim=(0, 1))
    axes.grid(False)
    legend_above(axes, 2)


def time_by_rank(ranks: list[Record], axes: Axes) -> None:
    step = -(-len(ranks) // MOST_BARS)
    blocks = [ranks[first:first + step] for first in range(0, len(ranks), step)]
    shares = [losses.shares_of({use.figure: sum(rank[use.figure] for rank in block) for use in losses.USES})
              for block in blocks]
    places = [step * i + (step - 1) / 2 for i in range(len(blocks))]
    stack_shares(shares, places, step if len(blocks) > 32 else 0.8, axes)
    axes.set_xlabel("rank" if step == 1 else f"rank, in blocks of {step}")
    whole_ticks(axes.xaxis)


def undone(counts: list[tuple[str, int]], axes: Axes) -> None:
    bars = axes.barh(range(len(counts)), [events for _, events in counts], 0.6, color=COLOURS[1])
    axes.bar_label(bars, [rate(events) for _, events in counts], padding=3)
    axes.set_yticks(range(len(counts)), [label(name) for name, _ in counts])
    axes.set(xlabel="events rolled back", ylim=(len(counts) - 0.4, -0.6))
    axes.margins(x=0.18)
    axes.grid(False, axis="y")
    whole_ticks(axes.xaxis)
    axes.locator_params("x", nbins=4)
    format_ticks(axes.xaxis, rate)


def undone_by_type(record: Record) -> list[tuple[str, int]]:
    counts = sorted(((name, figures["rolled_back_events"]) for name, figures in record["by_type"].items()),
                    key=itemgetter(1), reverse=True)
    rest = counts[MOST_TYPES:]
    return counts[:MOST_TYPES] + [(f"{len(rest)} other types", sum(events for _, events in rest))] * bool(rest)


def traffic(record: Record, axes: Axes) -> None:
    rows, block = record["traffic"]["bytes"], record["traffic"]["ranks_in_block"]
    unit, name = in_byte_units(list(map(max, rows)))
    edges = [min(i * block, record["ranks"]) - 0.5 for i in range(len(rows) + 1)]
    axes.grid(False)
    cells = axes.pcolormesh(edges, edges, [[sent / unit for sent in row] for row in rows], cmap="Blues", vmin=0)
    axes.figure.colorbar(cells, label=f"{name} sent" + f" between blocks of {block}" * (block > 1))
    axes.set(xlabel="to rank", ylabel="from rank", aspect="equal", ylim=(edges[-1], edges[0]))
    whole_ticks(axes.xaxis)
    whole_ticks(axes.yaxis)


def charts_of(record: Record) -> Iterator[Chart]:
    timeline = columns_of(record["timeline"])
    has_course = len(record["timeline"]["rows"]) > 1
    if has_course:
        yield Chart("gvt", "GVT against wall time. Where it is flat, the run was held up.", partial(gvt, timeline))
    if record["ranks"] > 1 and record["run_seconds"] > 0:
        yield Chart("time-by-rank", "Where each rank's time went.", partial(time_by_rank, record["by_rank"]))
    if record["rolled_back_events"]:
        causes = [(name, record[figure]) for figure, name in CAUSES.items()]
        yield Chart("rollbacks-by-cause", "Rollbacks by cause. A straggler is an event that came late; cancellations "
                    "follow from other rollbacks.", partial(undone, causes), 2.2)
        types = undone_by_type(record)
        yield Chart("rollbacks-by-type", "Rollbacks by type of LP.", partial(undone, types), max(2.2, len(types) / 3))
    if any(map(any, record["traffic"]["bytes"])):
        yield Chart("traffic", "Traffic between ranks.", partial(traffic, record))
    if has_course:
        yield Chart("memory", "Memory against wall time.", partial(memory, timeline))
