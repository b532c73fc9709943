"""One HTML page that needs no other file. All text is escaped here."""

import base64
import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from .drawing import Chart, render
from .wording import count

MOST_ROWS = 200
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def marked(text: str) -> str:
    """What is between backticks is code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


class Page:
    def __init__(self, title: str) -> None:
        self.title = title
        self.parts = [f"<h1>{escape(title)}</h1>"]
        self.drawn: list[Chart] = []

    def heading(self, text: str) -> None:
        self.parts.append(f"<h2>{escape(text)}</h2>")

    def paragraph(self, text: str) -> None:
        self.parts.append(f"<p>{marked(text)}</p>")

    def verdict(self, headline: str, details: Sequence[str], advice: Sequence[str], is_bad: bool) -> None:
        items = "".join(f"<li>{marked(each)}</li>" for each in advice)
        self.parts.append(f'<section class="verdict{" bad" * is_bad}"><p class="headline">{marked(headline)}</p>'
                          f"<p>{marked(' '.join(details))}</p>"
                          + f"<h3>What to try</h3><ul>{items}</ul>" * bool(items) + "</section>")

    def facts(self, facts: Iterable[tuple[str, str]]) -> None:
        items = "".join(f"<div><dt>{escape(name)}</dt><dd>{escape(value)}</dd></div>" for name, value in facts)
        self.parts.append(f"<dl>{items}</dl>")

    def table(self, table: Sequence[Sequence[str]], folded_as: str = "", rest_in: str = "the record") -> None:
        """The first row names the columns."""
        def row(cells: Sequence[str], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        body = "\n".join(row(cells, "td") for cells in table[1:MOST_ROWS + 1])
        text = f'<div class="table"><table><thead>{row(table[0], "th")}</thead><tbody>{body}</tbody></table></div>'
        if len(table) > MOST_ROWS + 1:
            text += f"<p>For the other {count(len(table) - MOST_ROWS - 1, 'row')}, see {escape(rest_in)}.</p>"
        self.parts.append(f"<details><summary>{escape(folded_as)}</summary>{text}</details>" if folded_as else text)

    def charts(self, charts: Iterable[Chart]) -> None:
        figures = []
        for chart in charts:
            self.drawn.append(chart)
            image, caption = base64.b64encode(render(chart, ["svg"], fonts="none")[0]).decode(), escape(chart.caption)
            figures.append(f'<figure><img src="data:image/svg+xml;base64,{image}" alt="{caption}">'
                           f"<figcaption>{caption}</figcaption></figure>")
        if figures:
            self.parts += ['<div class="figures">', *figures, "</div>"]

    def html(self) -> str:
        return "\n".join([
            '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">', f"<title>{escape(self.title)}</title>",
            f"<style>\n{Path(__file__).with_suffix('.css').read_text()}</style>", "<main>", *self.parts, "</main>\n"])
