"""Prints docs/guide/reference.md, from the public headers. `scripts/lint --fix` writes it."""

import re
from collections.abc import Iterator
from pathlib import Path

HEADERS = Path(__file__).parent.parent / "include" / "fedwarp"
FIRST = ["api", "engine", "lp", "options", "random", "results", "input", "scenario", "hla"]
LAST = ["fom", "plugin", "run"]
NAME_OR_MARKUP = re.compile(r"(<fedwarp/\w+\.h>|\b\w*_\w+\b(?:\([^()]*\))?)|([*<\[])")
INTRODUCTION = """\
# API reference

This page is made from the headers by `scripts/lint --fix`. A model includes `<fedwarp/engine.h>`, and a federate
`<fedwarp/hla.h>`. Every header compiles as C11 and as C++.
"""


def place(header: Path) -> tuple[int, str]:
    family = header.stem.partition("_")[0]
    order = [*FIRST, "", *LAST]
    return order.index(family if family in order else ""), header.stem


def prose(comment: str) -> str:
    """Outside the lines that are indented as code, names go in backticks and nothing is taken for markup."""
    def mark(line: str) -> str:
        parts = re.split("(`[^`]*`)", line)
        parts[::2] = [NAME_OR_MARKUP.sub(lambda match: f"`{match[1]}`" if match[1] else f"\\{match[2]}", part)
                      for part in parts[::2]]
        return "".join(parts)

    lines = re.sub(r"(?m)^ \*( |$)", "", comment).strip().splitlines()
    return "\n".join(line if line.startswith("    ") else mark(line) for line in lines)


def blocks(body: str) -> Iterator[tuple[str, str]]:
    """Each comment that starts a line, with the code up to the next."""
    parts = re.split(r"(?ms)^/\*(.*?)\*/$", body)
    yield from zip(["", *parts[1::2]], parts[::2])


def section(header: Path) -> Iterator[str]:
    text = re.sub(r"(?m)^(#include .*|#(ifndef|define) FEDWARP_\w+_H)\n|#endif\s*\Z", "", header.read_text())
    yield f"## `<fedwarp/{header.name}>`"
    for comment, code in blocks(re.sub(r"(?m)^FW_API ", "", realigned(text))):
        title = re.match(r" ---- (.*?) ----(.*)", comment, re.DOTALL)
        if title:
            yield f"### {title[1]}"
        yield prose(title[2] if title else comment)
        if code.strip():
            yield "```c\n" + re.sub(r"\n{3,}", "\n\n", code.strip()) + "\n```"


def realigned(text: str) -> str:
    """For the loss of FW_API."""
    return re.sub(r"(?m)^FW_API [^;]*;", lambda match: match[0].replace("\n" + " " * len("FW_API ") + " ", "\n "), text)


def summary(header: Path) -> str:
    comment = " ".join(prose(header.read_text().partition("*/")[0].removeprefix("/*")).split("\n\n")[0].split())
    return re.split(r"(?<=\.) ", comment)[0].replace("|", "\\|")


def main() -> None:
    headers = sorted(HEADERS.glob("*.h"), key=place)
    rows = [f"| [`{header.name}`](#fedwarp{header.stem}h) | {summary(header)} |" for header in headers]
    print(INTRODUCTION, "| header | |", "|---|---|", *rows, sep="\n")
    for header in headers:
        for part in filter(None, section(header)):
            print(f"\n{part}")


if __name__ == "__main__":
    main()
