"""A study's folder: study.json, and in runs/ a folder for each run."""

import contextlib
import fcntl
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from .errors import Failure
from .files import read_json, write_json
from .plan import Plan, Run

FORMAT = 1
DESCRIPTION = "study.json"


@dataclass
class Study:
    folder: Path
    plan: Plan
    directory: str  # that its runs start in
    settings: dict[str, Any] = field(default_factory=dict)  # the options that were given, by name
    inputs: dict[str, str] = field(default_factory=dict)  # a checksum for each file

    @staticmethod
    def is_in(folder: Path) -> bool:
        return (folder / DESCRIPTION).exists()

    @staticmethod
    def load(folder: Path) -> "Study":
        if not Study.is_in(folder):
            raise Failure(f"{folder} has no {DESCRIPTION}, so it is not a study; `fedwarp scale` makes one")
        saved = read_json(folder / DESCRIPTION)
        try:
            if saved.pop("format") == FORMAT:
                return Study(folder, Plan(**saved.pop("plan")), **saved)
        except (AttributeError, KeyError, TypeError):
            pass
        raise Failure(f"{folder / DESCRIPTION} is damaged, or from another version of fedwarp")

    def save(self) -> None:
        fields = {name: value for name, value in asdict(self).items() if name != "folder"}
        write_json(self.folder / DESCRIPTION, {"format": FORMAT, **fields})

    def folder_of(self, run: Run) -> Path:
        return self.folder / "runs" / run.name


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    with (folder / ".lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Failure(f"another `fedwarp scale` is at work in {folder}") from None
        except OSError:  # many clusters mount their file systems without locks
            pass
        yield
