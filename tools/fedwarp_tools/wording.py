"""Numbers and names, for people."""

from collections.abc import Sequence
from typing import Optional


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def number(value: Optional[float], digits: int = 4) -> str:
    if value is None:
        return "none"
    if 10 ** (digits - 1) <= abs(value) < 1e15 or isinstance(value, int):
        return f"{round(value):,}"
    return f"{value:.{digits}g}"


def scaled(value: float, base: int, units: Sequence[str]) -> str:
    power = 0
    while abs(value) >= 999.5 and power + 1 < len(units):
        value, power = value / base, power + 1
    return f"{value:.3g}{units[power]}"


def rate(value: float) -> str:
    return scaled(value, 1000, ["", " k", " M", " G", " T"])


def size(value: float) -> str:
    return scaled(value, 1024, [" B", " KiB", " MiB", " GiB", " TiB"])


def printable(text: str, longest: int = 2000) -> str:
    """On one line, and with nothing that a terminal would obey or XML would refuse."""
    text = " ".join(text[:2 * longest].split())
    text = "".join(character if character.isprintable() else "\ufffd" for character in text)
    return text if len(text) <= longest else text[:longest - 1] + "…"
