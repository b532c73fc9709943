"""`fedwarp scale`."""

import os
import shlex
import subprocess
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from . import attempt, scale_options, slurm, tables
from .analysis import Analysis
from .errors import Failure, WrongUsage
from .inputs import fingerprints
from .launching import Launcher, stop_on_signals
from .plan import Run
from .study import Study, locked
from .wording import count, number, printable

MOST_FAILURES_SHOWN, MOST_ROWS_SHOWN = 5, 40
FOR_THIS_CALL = ("out", "no_wait", "retry", "dry_run")


def check_same_model(earlier: Study, study: Study) -> None:
    remedy = "choose another --out, or remove that folder"
    if earlier.plan.words != study.plan.words:
        raise Failure(f"{study.folder} is a study of `{shlex.join(earlier.plan.words)}`; {remedy}")
    for name, checksum in study.inputs.items():
        if earlier.inputs.get(name, checksum) != checksum:
            raise Failure(f"{name} has changed since the study in {study.folder} began; {remedy}")


def open_study(folder: Path, given: dict[str, Any]) -> Study:
    """A study that exists may get other ranks, values and seeds, but not another model."""
    settings = {name: value for name, value in given.items() if name not in FOR_THIS_CALL}
    earlier = Study.load(folder) if Study.is_in(folder) else None
    if not earlier and folder.exists() and set(os.listdir(folder)) - {".lock"}:
        raise Failure(f"{folder} is not empty, and is not a study; choose another --out")
    directory = os.getcwd()
    if earlier and "words" not in settings:
        settings, directory = {**earlier.settings, "ranks": earlier.plan.ranks, **settings}, earlier.directory
    plan = scale_options.plan_of(settings)
    words = {word for line in plan.distinct_words() for word in line}
    study = Study(folder, plan, directory, settings, fingerprints(words, Path(directory)))
    if earlier and not all(attempt.outcome_in(run).has_failed for run in folder.glob("runs/*")):
        check_same_model(earlier, study)
        study.inputs = {**earlier.inputs, **study.inputs}
    elif earlier:  # nothing is worth keeping, and the cause may have been mended
        given["retry"] = True
    return study


def check_words(fedwarp: str, study: Study) -> None:
    """Refuses a study in which no run could start. One bad value among good ones is just a failed run."""
    first = None
    for words in study.plan.distinct_words():
        done = subprocess.run([fedwarp, "run", *words, "--help"], cwd=study.directory,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, errors="replace")
        if done.returncode == 0:
            return
        first = first or done
    assert first
    message = printable(first.stderr).removeprefix("fedwarp: ")
    raise WrongUsage(message) if first.returncode == WrongUsage.status else Failure(message)


def still_to_run(study: Study, retry: bool) -> list[Run]:
    outcomes = ((run, attempt.outcome_in(study.folder_of(run))) for run in study.plan.runs())
    return [run for run, outcome in outcomes if not outcome.has_ended or (retry and outcome.has_failed)]


def uses_slurm(study: Study) -> bool:
    return "slurm" in study.settings or "sbatch" in study.settings


def through_slurm(launcher: Launcher, runs: list[Run], waits: bool,
                  stop: threading.Event) -> Iterator[tuple[Run, attempt.Outcome]]:
    study = launcher.study
    if slurm.is_queued(study):
        print("The study has jobs in the queue, so no more are submitted yet.")
    else:
        slurm.submit(launcher, runs)
    if waits:
        yield from slurm.wait(study, runs, stop)
    if stop.is_set() or not waits:
        print(f"The jobs go on. `scancel --name {slurm.job_name(study)}` cancels them.")


def carry_out(launcher: Launcher, runs: list[Run], waits: bool) -> None:
    total, stop = launcher.study.plan.size, stop_on_signals()
    print(f"{launcher.study.folder}: {count(total, 'run')}" + (f", {len(runs):,} still to do" * (len(runs) < total)))
    is_here = not uses_slurm(launcher.study)
    endings = launcher.run_here(runs, stop) if is_here else through_slurm(launcher, runs, waits, stop)
    for done, (run, outcome) in enumerate(endings, total - len(runs) + 1):
        news = outcome.status if outcome.has_failed else f"{number(outcome.measures['run_seconds'], 3)} s"
        print(f"[{done:{len(str(total))}}/{total}] {run.name}: {news}")


def print_commands(launcher: Launcher, runs: list[Run]) -> None:
    for array in slurm.arrays_of(runs) if uses_slurm(launcher.study) else ():
        print(shlex.join(slurm.sbatch_for(launcher.study, array)))
    for run in runs:
        print(shlex.join(launcher.command(run)))


def print_findings(analysis: Analysis) -> None:
    folder = analysis.study.folder
    for table in (tables.speed_table(analysis), tables.result_table(analysis)):
        if len(table) > 1:
            print("\n" + tables.aligned(table[:MOST_ROWS_SHOWN + 1]) + "\n..." * (len(table) > MOST_ROWS_SHOWN + 1))
    print()
    for paragraph in filter(None, (" ".join(analysis.method()), *analysis.faults())):
        print(paragraph)
    for run in analysis.failed[:MOST_FAILURES_SHOWN]:
        print(f"  {analysis.study.folder_of(run)}: {analysis.outcomes[run].reason}")
    again = f"fedwarp scale --out {shlex.quote(str(folder))}"
    if analysis.unfinished:
        print(f"`{again}` continues.")
    elif analysis.failed:
        print(f"`{again} --retry` runs those again.")
    print(f"The tables are {folder / tables.RUNS} and {folder / tables.SUMMARY}. "
          f"`fedwarp report {shlex.quote(str(folder))}` draws them.")


def main(fedwarp: str, arguments: list[str]) -> int:
    given = scale_options.parse(arguments)
    if "perform" in given:  # as a job of an array
        return int(attempt.perform(Path(given["perform"]), stop_on_signals()).status != attempt.COMPLETED)

    study = open_study(Path(given["out"]), given)
    if given["no_wait"] and not uses_slurm(study):
        raise WrongUsage("--no-wait needs --slurm or --sbatch")
    check_words(fedwarp, study)
    launcher = Launcher(fedwarp, study)
    if given["dry_run"]:
        print_commands(launcher, still_to_run(study, given["retry"]))
        return 0

    study.folder.mkdir(parents=True, exist_ok=True)
    with locked(study.folder):
        study.save()
        runs = still_to_run(study, given["retry"])
        if runs:
            carry_out(launcher, runs, not given["no_wait"])
        analysis = Analysis(study)
        tables.write_files(analysis)
    print_findings(analysis)
    is_as_asked = analysis.is_sound or (given["no_wait"] and not analysis.failed and not analysis.disagreements)
    return 0 if is_as_asked else 1
