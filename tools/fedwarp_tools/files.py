"""JSON files, and writing that leaves no half of a file."""

import json
import os
from pathlib import Path
from typing import Any

from .errors import Failure


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise Failure(f"{path} is not JSON, or was cut short: {error}") from None


def write_whole(path: Path, text: str) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    partial.write_bytes(text.encode(errors="surrogateescape"))
    partial.replace(path)


def write_json(path: Path, value: Any) -> None:
    write_whole(path, json.dumps(value, indent=2) + "\n")
