"""The command line of `fedwarp scale`."""

import argparse
import csv
import itertools
import re
import shlex
from typing import Any

from .arguments import Parser
from .errors import WrongUsage
from .launching import cores
from .plan import Plan

MOST_RUNS = 100_000
TIMED_REPEATS = 3
TAKEN = {"json": "each run's folder gets its record", "output": "each run's folder gets its output",
         "seed": "use --seed and --replications"}
NOT_VARIED = {**TAKEN, "ranks": "use --ranks", "repeat": "use --repeats", "folder": "{folder} is each run's own"}
WRITTEN = ("trace", "checkpoint", "saves", "record-graph")

DESCRIPTION = """\
Runs a scaling study, a parameter sweep or replications, and writes runs.csv and
summary.csv in its folder. Options that are not listed here go to `fedwarp run`,
and so does all that follows --. To continue a study, give the same command again,
or only its --out."""

EXAMPLES = """\
examples:
  fedwarp scale phold --ranks 1,2,4
  fedwarp scale phold --ranks 1,2,4 --weak lps=10000
  fedwarp scale ./model.so --sweep rate=0.5,0.8 --replications 30
  fedwarp scale big.yaml --ranks 64,128 --weak aircraft.count=500 --sbatch '--time=30 --exclusive'"""


def whole(text: str, least: int = 1) -> int:
    try:
        value = int(text) if text.strip().isdecimal() else float(text)
        if value == int(value) and least <= value < 2 ** 63:
            return int(value)
    except (ValueError, OverflowError):
        pass
    raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from {least} up")


def seconds(text: str) -> float:
    value = float(text)
    if not 0 < value < float("inf"):
        raise ValueError
    return value


def listed(text: str) -> list[str]:
    """Separated by commas. A value that has one goes in double quotes."""
    values = [value.strip() for value in next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True))]
    if not any(values):
        raise argparse.ArgumentTypeError("the list is empty")
    return list(dict.fromkeys(filter(None, values)))


def setting(text: str) -> tuple[str, str]:
    match = re.fullmatch(r"(?:--)?(\w[\w.-]*)\s*=(.*)", text.strip(), re.DOTALL | re.ASCII)
    if not match:
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=VALUE")
    if match[1] in NOT_VARIED:
        raise argparse.ArgumentTypeError(f"'{match[1]}' cannot be varied: {NOT_VARIED[match[1]]}")
    return match[1], match[2]


def command_line(text: str) -> str:
    try:
        shlex.split(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"cannot read '{text}': {str(error).lower()}") from None
    return text


def make_parser() -> Parser:
    parser = Parser("scale", "MODEL|PLUGIN.so|SCENARIO.yaml [OPTION...]", DESCRIPTION, EXAMPLES)
    add = parser.add_argument
    add("--out", "-o", metavar="DIR", default="study", help="the study's folder (default: study)")
    add("--ranks", metavar="N,N...", type=lambda text: sorted({whole(each) for each in listed(text)}),
        help="default: 1 for a sweep or replications, and otherwise 1, 2, 4 and so on up to the cores")
    add("--weak", metavar="NAME=N", action="append", type=lambda text: (setting(text)[0], whole(setting(text)[1])),
        help="weak scaling: the option NAME is N for each rank")
    add("--sweep", metavar="NAME=A,B...", action="append",
        type=lambda text: (setting(text)[0], listed(setting(text)[1])),
        help="try each value of the option NAME; several give all combinations")
    add("--replications", "--seeds", metavar="N", type=whole, help="run with this many seeds")
    add("--seed", metavar="N", type=lambda text: whole(text, 0), help="the first of those")
    add("--repeats", metavar="N", type=whole,
        help=f"run each seed this often (default: {TIMED_REPEATS} for several --ranks and one seed, or else 1)")
    add("--jobs", "-j", metavar="N", type=whole,
        help="runs at once (default: 1 for several --ranks or --repeats, or else what the cores allow)")
    add("--launcher", metavar="COMMAND", type=command_line,
        help="in place of mpirun, as in 'srun --mpi=pmix'; gets -n N unless it has {ranks}")
    add("--timeout", metavar="SECONDS", type=seconds, help="a run that takes longer fails")
    add("--slurm", action="store_const", const=True, help="submit the runs as Slurm job arrays, and wait for them")
    add("--sbatch", metavar="OPTIONS", type=command_line, help="the same, with these options for sbatch")
    add("--no-wait", action="store_true", help="leave the job arrays in the queue")
    add("--retry", action="store_true", help="run the failed runs again")
    add("--dry-run", action="store_true", help="print the commands, and run none")
    add("--perform", help=argparse.SUPPRESS)
    return parser


def parse(arguments: list[str]) -> dict[str, Any]:
    """Only what was given, by name. "words" is what goes to `fedwarp run`."""
    own = list(itertools.takewhile(lambda word: word != "--", arguments))
    passed_on = arguments[len(own) + 1:]
    if "--sbatch" in own[:-1]:  # or its value would pass for an option
        at = own.index("--sbatch")
        own[at:at + 2] = [f"--sbatch={own[at + 1]}"]
    given, words = make_parser().parse_known_args(own)
    given.words = words + passed_on or None
    return {name: value for name, value in vars(given).items() if value is not None}


def default_ranks(settings: dict[str, Any]) -> list[int]:
    if "weak" not in settings and ("sweep" in settings or "replications" in settings):
        return [1]
    most = cores()
    return sorted({most, *(2 ** power for power in range(most.bit_length()))})


def plan_of(settings: dict[str, Any]) -> Plan:
    if "words" not in settings:
        raise WrongUsage("name a model, a plug-in or a scenario, or the --out of a study to continue; "
                         "see `fedwarp scale --help`")
    ranks, replications = settings.get("ranks") or default_ranks(settings), settings.get("replications", 1)
    repeats = settings.get("repeats", TIMED_REPEATS if len(ranks) > 1 and replications == 1 else 1)
    sweep, weak = settings.get("sweep", []), settings.get("weak", [])
    plan = Plan(settings["words"], ranks, dict(sweep), dict(weak), settings.get("seed"), replications, repeats)

    varied = [name for name, _ in sweep + weak]
    for name in varied:
        if varied.count(name) > 1:
            raise WrongUsage(f"'{name}' is varied twice")
    for word, following in zip(plan.words, [*plan.words[1:], ""]):
        name, _, value = word[2:].partition("=") if word.startswith("--") else ("", "", "")
        if name in TAKEN:
            raise WrongUsage(f"--{name} cannot be passed on to the runs: {TAKEN[name]}")
        if name in WRITTEN and "{folder}" not in (value or following):
            raise WrongUsage(f"all runs would write to one place; use --{name} '{{folder}}/{name}'")
    if plan.size > MOST_RUNS:
        raise WrongUsage(f"that is {plan.size:,} runs, and a study may have {MOST_RUNS:,}")
    return plan
