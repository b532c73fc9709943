"""One run of a study, in its folder.

request.json says what to run, so that any node can. outcome.json is written last, and only if the run was left to end.
"""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import threading
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Optional

from .errors import Failure
from .files import read_json, write_json
from .record import measures_of, read_record
from .wording import count, printable

REQUEST, OUTCOME, RECORD, OUTPUT, LOG = "request.json", "outcome.json", "record.json", "output.txt", "log.txt"
COMPLETED, FAILED, INTERRUPTED, WAITING = "completed", "failed", "interrupted", "waiting"
GRACE_SECONDS = 10
LONGEST_REASON = 300


@dataclass
class Request:
    command: list[str]
    directory: str
    ranks: int
    timeout: Optional[float]
    environment: dict[str, str]  # where the user has not set them


@dataclass
class Outcome:
    status: str
    reason: str = ""
    digest: str = ""
    measures: dict[str, float] = field(default_factory=dict)

    @property
    def has_ended(self) -> bool:
        return self.status not in (INTERRUPTED, WAITING)

    @property
    def has_failed(self) -> bool:
        return self.has_ended and self.status != COMPLETED


def outcome_in(folder: Path) -> Outcome:
    try:
        return Outcome(**read_json(folder / OUTCOME))
    except (FileNotFoundError, Failure, TypeError):  # a node that went down may leave an empty file
        return Outcome(INTERRUPTED if (folder / LOG).exists() else WAITING)


def prepare(folder: Path, request: Request) -> None:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    write_json(folder / REQUEST, asdict(request))


def complaint_in(log: Path) -> str:
    with log.open("rb") as file:
        text = file.read(1 << 16).decode(errors="replace")
    text = re.sub(r"(?m)^(-+|fedwarp: GVT .*)$", "", text)
    own = re.search(r"(?m)^fedwarp: (.*)", text)
    return printable(own[1] if own else text, LONGEST_REASON)


def judge(folder: Path, request: Request, status: int) -> Outcome:
    ending = f"signal {-status}" if status < 0 else f"exit status {status}"
    unexplained = Outcome(FAILED, f"{complaint_in(folder / LOG) or 'it left no message'} ({ending})")
    try:
        record = read_record(folder / RECORD)
    except (FileNotFoundError, Failure):
        return unexplained
    if record["ranks"] != request.ranks:
        return Outcome(FAILED, f"it ran on {count(record['ranks'], 'rank')}, not {request.ranks}: the launcher does "
                               "not suit the MPI that fedwarp was built with")
    if record["status"] != COMPLETED:
        return Outcome(record["status"], printable(record["reason"] or ""))
    return unexplained if status else Outcome(COMPLETED, "", record["digest"], measures_of(record))


def end(process: "subprocess.Popen[bytes]") -> None:
    """A launcher passes the signal on, and the run then writes its record."""
    process.terminate()
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(GRACE_SECONDS)
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def perform(folder: Path, stop: threading.Event) -> Outcome:
    request = Request(**read_json(folder / REQUEST))
    with (folder / LOG).open("wb") as log:
        process = subprocess.Popen(request.command, cwd=request.directory, env={**request.environment, **os.environ},
                                   stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True)
    deadline = time.monotonic() + (request.timeout or float("inf"))
    while process.returncode is None and not stop.is_set() and time.monotonic() < deadline:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(0.1)

    if process.returncode is None:
        end(process)
        outcome = Outcome(FAILED, f"it took longer than the timeout of {request.timeout or 0:g} s")
    else:
        outcome = judge(folder, request, process.returncode)
    if stop.is_set() and outcome.status != COMPLETED:
        return Outcome(INTERRUPTED)
    write_json(folder / OUTCOME, asdict(outcome))
    return outcome
