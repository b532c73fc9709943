"""What all figures share: their size, their style, and how they are saved."""

import io
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Optional

import matplotlib
import matplotlib.ticker
from matplotlib.figure import Figure

from .errors import Failure
from .wording import printable

if tuple(map(int, matplotlib.__version__.split(".")[:2])) < (3, 6):
    raise Failure(f"`fedwarp report` needs matplotlib 3.6 or later, and this is {matplotlib.__version__}")

Axes = Any

# Okabe and Ito's, which the colour-blind can tell apart.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#000000", "#f0e442"]
MARKERS = "osD^vP*X"
GREY = "#777777"
INCHES = (4.8, 3.2)
LONGEST_LABEL = 32

matplotlib.rcdefaults()
matplotlib.rcParams.update({
    "axes.prop_cycle": matplotlib.cycler(color=COLOURS), "axes.spines.top": False, "axes.spines.right": False,
    "axes.grid": True, "axes.axisbelow": True, "axes.formatter.useoffset": False, "grid.color": "#e8e8e8",
    "font.size": 10, "legend.fontsize": 9, "legend.frameon": False, "lines.markersize": 5, "errorbar.capsize": 3,
    "text.parse_math": False,  # a name may have dollar signs
    "pdf.fonttype": 42,  # publishers refuse type 3
    "svg.hashsalt": "fedwarp"})


class Chart(NamedTuple):
    name: str  # of its file
    caption: str
    draw: Callable[[Axes], None]
    height: float = INCHES[1]


def label(text: str) -> str:
    return printable(text, LONGEST_LABEL)


def format_ticks(axis: Any, text: Callable[[float], str]) -> None:
    axis.set_major_formatter(lambda value, _: text(value))


def whole_ticks(axis: Any) -> None:
    axis.set_major_locator(matplotlib.ticker.MaxNLocator(6, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))


def in_byte_units(values: Sequence[float]) -> tuple[float, str]:
    """A unit that suits them, and its name."""
    power = min(max(int(max(values, default=0)).bit_length() - 2, 0) // 10, 4)
    return 1024 ** power, ["bytes", "KiB", "MiB", "GiB", "TiB"][power]


def legend_above(axes: Axes, columns: int) -> None:
    axes.legend(loc="lower center", bbox_to_anchor=(0.45, 1), ncol=columns, columnspacing=1, handlelength=1.2)


def render(chart: Chart, formats: Sequence[str], fonts: Optional[str] = None) -> list[bytes]:
    """With `fonts` as "none", an SVG file leaves its text to the reader's fonts, which know more scripts."""
    with warnings.catch_warnings(), matplotlib.rc_context({"svg.fonttype": fonts or "path"}):
        warnings.simplefilter("ignore")  # about letters that the font lacks, and ranges with one value
        figure = Figure(figsize=(INCHES[0], chart.height), layout="constrained")
        chart.draw(figure.subplots())
        files = [io.BytesIO() for _ in formats]
        for file, kind in zip(files, formats):
            undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind)
            figure.savefig(file, format=kind, dpi=200, metadata=undated)
    return [file.getvalue() for file in files]
