"""`fedwarp report`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from .analysis import Analysis
from .arguments import Parser
from .errors import Failure, WrongUsage
from .files import write_whole
from .record import read_record
from .study import DESCRIPTION, Study
from .wording import count, printable

if TYPE_CHECKING:
    from .page import Page

FORMATS = ("svg", "pdf", "png")


def make_parser() -> Parser:
    parser = Parser("report", "RECORD.json|STUDY [OPTION...]",
                    "Turns the record of `fedwarp run --json`, or the folder of `fedwarp scale`, into\n"
                    "one HTML page that needs no other file, and into figures for a paper.")
    parser.add_argument("source", metavar="RECORD.json|STUDY", type=Path)
    parser.add_argument("--out", "--output", "-o", metavar="FILE", type=Path,
                        help="the page (default: RECORD.html, or STUDY/report.html)")
    parser.add_argument("--figures", metavar="DIR", type=Path, help="write each figure there too")
    parser.add_argument("--format", metavar="LIST", help=f"of those: any of {','.join(FORMATS)} (default: svg,pdf)")
    return parser


def make_page(source: Path) -> "tuple[Page, str]":
    analysis = Analysis(Study.load(source)) if source.is_dir() else None
    record = {} if analysis else read_record(source)
    try:  # here, so that --help needs no matplotlib
        from .run_page import run_page
        from .study_page import study_page
    except ImportError as error:
        raise Failure(f"`fedwarp report` needs matplotlib ({error}); install it, in Debian as python3-matplotlib, or "
                      "name a Python that has it in $FEDWARP_PYTHON") from None
    try:
        return study_page(analysis) if analysis else run_page(record)
    except (KeyError, TypeError, ValueError, AttributeError, IndexError) as error:
        cause = f"it lacks the field {error}" if isinstance(error, KeyError) else printable(str(error))
        raise Failure(f"{source} is not as this fedwarp writes it: {cause}") from None


def write_figures(page: "Page", folder: Path, formats: list[str]) -> None:
    from .drawing import render
    folder.mkdir(parents=True, exist_ok=True)
    stems: set[str] = set()
    for place, chart in enumerate(page.drawn):
        stem = re.sub(r"[^\w-]+", "-", chart.name)[:60].strip("-")
        stem = f"{stem}.{place}" if stem in stems else stem
        stems.add(stem)
        for kind, content in zip(formats, render(chart, formats)):
            (folder / f"{stem}.{kind}").write_bytes(content)
    print(f"{count(len(stems), 'figure')} in {folder}, as {' and '.join(formats)}.")


def main(_fedwarp: str, arguments: list[str]) -> int:
    given = make_parser().parse_args(arguments)
    formats = [kind.strip().lower() for kind in (given.format or "svg,pdf").split(",")]
    if not set(formats) <= set(FORMATS):
        raise WrongUsage(f"--format: '{given.format}' is not a list of {', '.join(FORMATS)}")
    if given.format and not given.figures:
        raise WrongUsage("--format needs --figures DIR")
    source = given.source.parent if given.source.name == DESCRIPTION else given.source
    out = given.out or (source / "report.html" if source.is_dir() else source.with_suffix(".html"))
    if out.suffix.lower() not in (".html", ".htm") or out.resolve() == source.resolve():
        raise WrongUsage(f"the page must be an .html file of its own, not {out}; --figures writes SVG and PDF")

    page, headline = make_page(source)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_whole(out, page.html())
    print(f"{headline}\nThe page is {out}.")
    if given.figures:
        write_figures(page, given.figures, formats)
    return 0
