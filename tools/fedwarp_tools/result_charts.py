"""Figures of a model's own results."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy

from .drawing import COLOURS, Axes, Chart, format_ticks, label, whole_ticks
from .record import columns_of
from .wording import count, printable

MOST_CHARTS = 24
MOST_TRACKS = 1000
MOST_BARS = 24
MOST_COLUMNS = 6
BINS = 50
MOST_WHOLE = 100  # up to which whole numbers get a bar each

Track = list[tuple[float, float]]  # longitude and latitude, in degrees


def histogram(name: str, result: Any, axes: Axes) -> None:
    """The record's bins grow with their values, so their counts are spread over equal ones."""
    rows = result["rows"]
    least = [min(low, high, key=abs) for low, high, _ in rows]
    if all(value == int(value) and abs(value) <= MOST_WHOLE for value in least):
        axes.bar(least, [values for _, _, values in rows], 0.9)
        whole_ticks(axes.xaxis)
    else:
        edges = [rows[0][0], *(edge for low, high, _ in rows for edge in (low, high))]
        below = [0, *itertools.accumulate(part for _, _, values in rows for part in (0, values))]
        even = numpy.linspace(edges[0], edges[-1] if edges[-1] > edges[0] else edges[0] + 1, BINS + 1)
        totals = numpy.interp(even, edges, below)
        totals[0] = 0
        axes.stairs(numpy.diff(totals), even, fill=True)
    axes.set(xlabel=label(name), ylabel="count")


def series(name: str, result: Any, axes: Axes) -> None:
    columns = {key: [math.nan if value is None else value for value in values]
               for key, values in columns_of(result).items()}
    axes.fill_between(columns["time"], columns["min"], columns["max"], alpha=0.2, linewidth=0)
    axes.plot(columns["time"], columns["mean"], marker="o" if len(result["rows"]) < 30 else "", linewidth=1.2)
    axes.set(xlabel="simulated time", ylabel=label(name))


def column(name: str, lps: list[str], cells: list[Any], axes: Axes) -> None:
    values = [math.nan if value is None else value for value in cells]
    if len(lps) <= MOST_BARS:
        axes.barh(range(len(lps)), values, 0.7)
        axes.set_yticks(range(len(lps)), list(map(label, lps)), fontsize=min(10, 180 / len(lps)))
        axes.invert_yaxis()
        axes.grid(False, axis="y")
    else:
        axes.hist([value for value in values if not math.isnan(value)], BINS)
        axes.set_ylabel("LPs")
    axes.set_xlabel(label(name))


def fixes_in(columns: list[str]) -> list[tuple[int, int]]:
    """The places of each `longitude N` and its `latitude N`, in the order of N."""
    pairs = [(int(match[2] or 0), place, columns.index(f"latitude{match[1]}")) for place, name in enumerate(columns)
             if (match := re.fullmatch(r"longitude([ _.-]?(\d{0,9}))", name)) and f"latitude{match[1]}" in columns]
    return [(longitude, latitude) for _, longitude, latitude in sorted(pairs)]


def tracks_in(table: Any) -> list[tuple[str, Track]]:
    """With the name of each one's set. Cells that were never added to are 0, so that point is no fix."""
    fixes, rows = fixes_in(table["columns"]), table["rows"]
    tracks = [(row[0].partition("[")[0], [point for east, north in fixes
                                          if any(point := (row[east], row[north])) and None not in point])
              for row in rows[::-(-len(rows) // MOST_TRACKS)]]
    return [(name, track) for name, track in tracks if track]


def degrees(positive: str, negative: str, value: float) -> str:
    return f"{abs(value):.6g}°{positive if value > 0 else negative if value < 0 else ''}"


def on_map(tracks: list[tuple[str, Track]], axes: Axes) -> None:
    """Equirectangular, and true to scale at the mean latitude."""
    sets = dict(zip(Counter(name for name, _ in tracks), itertools.cycle(COLOURS)))
    centre = tracks[0][1][0][0]
    for place, (name, track) in enumerate(tracks):
        colour = sets[name] if len(sets) > 1 else COLOURS[place % 6]
        axes.plot([centre + (east - centre + 180) % 360 - 180 for east, _ in track], [north for _, north in track],
                  color=colour, linewidth=0.8, marker="o", markersize=2.5, markevery=[len(track) - 1])
    if 1 < len(sets) <= len(COLOURS):
        lines = [axes.plot([], [], color=colour)[0] for colour in sets.values()]
        axes.legend(lines, list(map(label, sets)), loc="lower center", bbox_to_anchor=(0.5, 1), ncol=3)
    latitude = sum(track[0][1] for _, track in tracks) / len(tracks)
    axes.set_aspect(1 / max(math.cos(math.radians(latitude)), 0.05), adjustable="datalim")
    axes.locator_params(nbins=5)
    format_ticks(axes.xaxis, lambda value: degrees("E", "W", round((value + 180) % 360 - 180, 9)))
    format_ticks(axes.yaxis, lambda value: degrees("N", "S", round(value, 9)))
    axes.spines[:].set_visible(True)


def table_charts(name: str, table: Any) -> Iterator[Chart]:
    if fixes_in(table["columns"]):
        tracks = tracks_in(table)
        if tracks:
            yield Chart(f"map-{name}", f"{name}: {len(tracks):,} of {count(len(table['rows']), 'LP')} on a map. "
                        "A dot marks the last position.", partial(on_map, tracks), 4.4)
        return
    (_, lps), *columns = columns_of(table).items()
    for title, cells in columns[:MOST_COLUMNS] if len(lps) > 1 else ():
        yield Chart(f"{name}-{title}", f"{name}: {printable(title)}, by LP.", partial(column, title, lps, cells))


def all_charts(results: dict[str, Any]) -> Iterator[Chart]:
    for key, result in results.items():
        name = printable(key, 200)
        if not isinstance(result, dict) or not result["rows"]:
            continue
        if result["shape"] == "histogram":
            yield Chart(f"histogram-{name}", f"The distribution of {name}.", partial(histogram, name, result))
        elif result["shape"] == "series":
            yield Chart(f"series-{name}", f"{name}: the mean and the range in each interval.",
                        partial(series, name, result))
        elif result["shape"] == "table":
            yield from table_charts(name, result)


def charts_of(results: dict[str, Any]) -> list[Chart]:
    """Maps come first."""
    return sorted(all_charts(results), key=lambda chart: not chart.name.startswith("map-"))[:MOST_CHARTS]
