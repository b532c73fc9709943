"""Which runs a study has."""

import hashlib
import itertools
import math
import re
from dataclasses import dataclass, field
from typing import NamedTuple, Optional
from urllib.parse import quote

Options = tuple[tuple[str, str], ...]

# The engine's options that change nothing that is committed.
NEUTRAL = {"mode", "window", "batch", "snapshot-interval", "memory-limit", "balance", "bind", "check",
           "event-timeout", "real-time", "gvt-interval", "placement", "graph", "shared-memory"}
LONGEST_NAME = 200
PLACE = re.compile(r"\{([\w.-]+)\}")


class Run(NamedTuple):
    swept: Options
    grown: Options  # the options of a weak study, at this number of ranks
    ranks: int
    seed: Optional[int]  # None is the model's or the scenario's own
    repeat: int

    @property
    def options(self) -> Options:
        return self.swept + self.grown

    @property
    def name(self) -> str:
        """Of its folder. It does not depend on what else the study has."""
        seed = [] if self.seed is None else [("seed", str(self.seed))]
        parts = [*sorted(self.options), ("ranks", str(self.ranks)), *seed, ("repeat", str(self.repeat))]
        name = ",".join(f"{key}={quote(value, safe='', errors='surrogateescape')}" for key, value in parts)
        if len(name) <= LONGEST_NAME:
            return name
        return name[:LONGEST_NAME - 16] + hashlib.sha256(name.encode()).hexdigest()[:16]

    @property
    def simulation(self) -> tuple[Options, Optional[int]]:
        """Runs that share this must commit the same."""
        return tuple(option for option in self.options if option[0] not in NEUTRAL), self.seed


@dataclass
class Plan:
    words: list[str]  # after `fedwarp run`
    ranks: list[int]
    sweep: dict[str, list[str]] = field(default_factory=dict)
    weak: dict[str, int] = field(default_factory=dict)
    seed: Optional[int] = None
    replications: int = 1
    repeats: int = 1

    @property
    def is_scaling(self) -> bool:
        return len(self.ranks) > 1

    @property
    def size(self) -> int:
        return math.prod(map(len, self.sweep.values())) * len(self.ranks) * self.replications * self.repeats

    def runs(self) -> list[Run]:
        """Repeats come last, so that a machine that drifts affects all configurations alike."""
        seeds = [self.seed] if self.replications == 1 else [(self.seed or 0) + i for i in range(self.replications)]
        points = [tuple(zip(self.sweep, values)) for values in itertools.product(*self.sweep.values())]
        return [Run(swept, tuple((name, str(each * ranks)) for name, each in self.weak.items()), ranks, seed, repeat)
                for repeat, seed, swept, ranks
                in itertools.product(range(1, self.repeats + 1), seeds, points, self.ranks)]

    def distinct_words(self) -> list[tuple[str, ...]]:
        """Those of each run, but for the seed."""
        return list({tuple(self.words_for(run._replace(seed=None))): None for run in self.runs()})

    def words_for(self, run: Run, folder: str = ".") -> list[str]:
        """An option that the words have as {NAME} goes there, and any other at the end. {folder} is the run's."""
        values = dict(run.options, folder=folder)
        placed = {name for name in values if any(f"{{{name}}}" in word for word in self.words)}
        words = [PLACE.sub(lambda match: values.get(match[1], match[0]), word) for word in self.words]
        words += [f"--{name}={value}" for name, value in run.options if name not in placed]
        return words if run.seed is None else [*words, f"--seed={run.seed}"]


def describe(options: Options) -> str:
    return ", ".join(f"{name} {value}" for name, value in options)
