"""How a study's runs are started, and running them from this process."""

import os
import shlex
import shutil
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Optional

from . import attempt
from .errors import Failure
from .plan import Run
from .study import Study

# Open MPI would bind every job to the same first cores.
UNBOUND = {"OMPI_MCA_hwloc_base_binding_policy": "none", "PRTE_MCA_hwloc_default_binding_policy": "none"}


def cores() -> int:
    """That this process may use, counting a core's hardware threads once, as launchers do."""
    def siblings(cpu: int) -> str:
        try:
            with open(f"/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list") as file:
                return file.read()
        except OSError:
            return str(cpu)
    return len({siblings(cpu) for cpu in os.sched_getaffinity(0)})


def stop_on_signals() -> threading.Event:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: stop.set())
    return stop


class Launcher:
    def __init__(self, fedwarp: str, study: Study) -> None:
        self.fedwarp, self.study = fedwarp, study
        self.chosen: Optional[str] = study.settings.get("launcher")
        self.jobs: int = study.settings.get("jobs") or (
            1 if study.plan.is_scaling or study.plan.repeats > 1 else max(cores() // study.plan.ranks[0], 1))

    def prefix(self, ranks: int) -> list[str]:
        if not self.chosen and ranks == 1:
            return []
        line = self.chosen or "mpirun"
        return shlex.split(line.replace("{ranks}", str(ranks)) if "{ranks}" in line else f"{line} -n {ranks}")

    def command(self, run: Run) -> list[str]:
        folder = self.study.folder_of(run).absolute()
        return [*self.prefix(run.ranks), self.fedwarp, "run", *self.study.plan.words_for(run, str(folder)),
                f"--json={folder / attempt.RECORD}", f"--output={folder / attempt.OUTPUT}"]

    def prepare(self, run: Run, shares_cores: bool = False) -> None:
        attempt.prepare(self.study.folder_of(run),
                        attempt.Request(self.command(run), self.study.directory, run.ranks,
                                        self.study.settings.get("timeout"), UNBOUND if shares_cores else {}))

    def run_here(self, runs: list[Run], stop: threading.Event) -> Iterator[tuple[Run, attempt.Outcome]]:
        """Yields those that end, as they do."""
        for program in {word for run in runs for word in self.prefix(run.ranks)[:1]}:
            if not shutil.which(os.path.join(self.study.directory, program) if "/" in program else program):
                raise Failure(f"cannot find the launcher '{program}'; name one with --launcher")

        def perform(run: Run) -> tuple[Run, attempt.Outcome]:
            if stop.is_set():
                return run, attempt.Outcome(attempt.WAITING)
            self.prepare(run, self.jobs > 1)
            return run, attempt.perform(self.study.folder_of(run), stop)

        with ThreadPoolExecutor(self.jobs) as pool:
            try:
                for future in as_completed([pool.submit(perform, run) for run in runs]):
                    if future.result()[1].has_ended:
                        yield future.result()
            except BaseException:
                stop.set()
                raise
