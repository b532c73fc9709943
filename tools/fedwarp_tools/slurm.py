"""Running a study as Slurm job arrays: one for each number of ranks, since an array's jobs are all of one size."""

import hashlib
import os
import shlex
import subprocess
import threading
from collections.abc import Iterator
from itertools import groupby

from . import attempt
from .errors import Failure
from .launching import Launcher
from .plan import Run
from .study import Study
from .wording import count, printable

LARGEST_ARRAY = 1000  # by default Slurm allows 1001
FIRST_POLL_SECONDS, LAST_POLL_SECONDS = 0.25, 30.0


def job_name(study: Study) -> str:
    """The queue is asked by name, so no list of jobs can be lost or go stale."""
    return "fedwarp-" + hashlib.sha256(os.fsencode(study.folder.resolve())).hexdigest()[:10]


def call(command: list[str], script: str = "") -> str:
    done = subprocess.run(command, input=script, capture_output=True, text=True, errors="surrogateescape")
    if done.returncode:
        raise Failure(f"{command[0]} failed: {printable(done.stderr)}")
    return done.stdout.strip()


def is_queued(study: Study) -> bool:
    return bool(call(["squeue", "--noheader", "--format=%i", f"--name={job_name(study)}"]))


def arrays_of(runs: list[Run]) -> Iterator[list[Run]]:
    for _, group in groupby(sorted(runs, key=lambda run: run.ranks), key=lambda run: run.ranks):
        alike = list(group)
        yield from (alike[first:first + LARGEST_ARRAY] for first in range(0, len(alike), LARGEST_ARRAY))


def script_for(launcher: Launcher, array: list[Run]) -> str:
    names = "".join(f"    {shlex.quote(run.name)}\n" for run in array)
    start = shlex.join([launcher.fedwarp, "scale", "--perform", f"{launcher.study.folder.absolute()}/runs/"])
    return f'#!/bin/bash\nruns=(\n{names})\nexec {start}"${{runs[SLURM_ARRAY_TASK_ID]}}"\n'


def sbatch_for(study: Study, array: list[Run]) -> list[str]:
    limit = f"%{study.settings['jobs']}" if study.settings.get("jobs") else ""
    chosen = shlex.split(study.settings.get("sbatch", ""))
    return ["sbatch", f"--ntasks={array[0].ranks}", "--output=%A_%a.log", *chosen,
            "--parsable", f"--job-name={job_name(study)}", f"--array=0-{len(array) - 1}{limit}",
            f"--chdir={study.folder.absolute() / 'slurm'}"]


def submit(launcher: Launcher, runs: list[Run]) -> None:
    (launcher.study.folder / "slurm").mkdir(exist_ok=True)
    for array in arrays_of(runs):
        for run in array:
            launcher.prepare(run)
        job = call(sbatch_for(launcher.study, array), script_for(launcher, array)).partition(";")[0]
        print(f"Slurm job {job}: {count(len(array), 'run')} on {count(array[0].ranks, 'rank')}")


def wait(study: Study, runs: list[Run], stop: threading.Event) -> Iterator[tuple[Run, attempt.Outcome]]:
    """Yields those that end, until the study has no job left in the queue."""
    pause, is_last = FIRST_POLL_SECONDS, False
    while not is_last and not stop.wait(pause):
        is_last = not is_queued(study)
        outcomes = [(run, attempt.outcome_in(study.folder_of(run))) for run in runs]
        yield from ((run, outcome) for run, outcome in outcomes if outcome.has_ended)
        runs = [run for run, outcome in outcomes if not outcome.has_ended]
        pause = min(1.5 * pause, LAST_POLL_SECONDS)
