"""The run record, as `fedwarp run --json` writes it."""

from pathlib import Path
from typing import Any

from .errors import Failure
from .files import read_json

Record = dict[str, Any]

FORMAT = 1
REQUIRED: dict[str, Any] = {"status": str, "digest": str, "model": str, "ranks": int, "committed_events": int,
                            "rolled_back_events": int, "run_seconds": (int, float), "setup_seconds": (int, float),
                            "peak_memory_bytes": int, "results": dict, "by_rank": list}
RESULT = "result."


def read_record(path: Path) -> Record:
    record = read_json(path)
    if not isinstance(record, dict) or "format" not in record:
        raise Failure(f"{path} is not a run record; `fedwarp run --json FILE` writes one")
    if record["format"] != FORMAT:
        raise Failure(f"{path} is a run record of format {record['format']!r}, and this fedwarp reads format {FORMAT}")
    for field, kind in REQUIRED.items():
        if not isinstance(record.get(field), kind):
            raise Failure(f"{path}: the field '{field}' is missing or of the wrong type")
    return record


def statistics_of(result: Any) -> dict[str, float]:
    """Those of a histogram or a series."""
    return {name: value for name, value in result.items() if isinstance(value, (int, float))}


def event_rate(record: Record) -> float:
    """A resumed run counts the events from before its checkpoint, but not their time."""
    return float((record["committed_events"] - record.get("resumed_events", 0)) / max(record["run_seconds"], 1e-9))


def ranks_used(record: Record) -> int:
    """At the end. The engine may have gathered the LPs on fewer than it was given."""
    return sum(rank["lps"] > 0 for rank in record["by_rank"])


def measures_of(record: Record) -> dict[str, float]:
    """All that a study compares. The model's own results have names that start with RESULT."""
    measures = {name: record[name] for name in ("run_seconds", "setup_seconds", "committed_events",
                                                "rolled_back_events", "peak_memory_bytes")}
    measures.update(events_per_second=event_rate(record), ranks_used=ranks_used(record))
    for name, result in record["results"].items():
        if isinstance(result, dict):
            measures.update({f"{RESULT}{name}.{part}": value for part, value in statistics_of(result).items()})
        elif result is not None:
            measures[RESULT + name] = result
    return measures


def columns_of(table: Any) -> dict[str, list[Any]]:
    """For anything in a record that has `columns` and `rows`."""
    return {name: [row[place] for row in table["rows"]] for place, name in enumerate(table["columns"])}
