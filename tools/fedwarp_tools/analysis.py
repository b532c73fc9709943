"""What a study's runs show together."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Optional

from .attempt import COMPLETED, Outcome, outcome_in
from .estimates import Estimate, mean_of, ratio_of
from .plan import Options, Run
from .record import RESULT
from .study import Study
from .wording import count

SPEEDUP, EFFICIENCY = "speedup", "efficiency"


@dataclass
class Configuration:
    """The runs that differ only in their seed and repeat."""
    swept: Options
    grown: Options
    ranks: int
    completed: list[tuple[Run, Outcome]] = field(default_factory=list)
    failed: int = 0
    estimates: dict[str, Estimate] = field(default_factory=dict)
    baseline: Optional[int] = None  # the ranks that its speed-up is against

    def estimate(self) -> None:
        """A repeat says nothing new about the model, so its results count once for each seed."""
        values = defaultdict(list)
        seeds = set()
        for run, outcome in self.completed:
            for name, value in outcome.measures.items():
                if run.seed not in seeds or not (name.startswith(RESULT) or name == "committed_events"):
                    values[name].append(value)
            seeds.add(run.seed)
        self.estimates = {name: mean_of(sample) for name, sample in values.items()}

    @property
    def left_ranks_idle(self) -> bool:
        return any(outcome.measures["ranks_used"] < self.ranks for _, outcome in self.completed)

    def cost(self) -> Optional[Estimate]:
        """The seconds for an event, which compare runs of different sizes too."""
        rates = [outcome.measures.get("events_per_second") for _, outcome in self.completed]
        costs = [1 / rate for rate in rates if rate]
        return mean_of(costs) if costs else None


def add_speedups(curve: list[Configuration]) -> None:
    timed = [(each, cost) for each in curve if (cost := each.cost())]
    for each, cost in timed:
        base, base_cost = timed[0]
        speedup = Estimate(cost.n, 1.0) if each is base else ratio_of(base_cost, cost)
        each.baseline = base.ranks
        each.estimates.update({SPEEDUP: speedup, EFFICIENCY: speedup.times(base.ranks / each.ranks)})


def baseline_text(ranks: int) -> str:
    return "the sequential run" if ranks == 1 else f"{count(ranks, 'rank')}, the fewest that completed"


class Analysis:
    def __init__(self, study: Study) -> None:
        self.study = study
        self.outcomes = {run: outcome_in(study.folder_of(run)) for run in study.plan.runs()}
        self.failed = [run for run, outcome in self.outcomes.items() if outcome.has_failed]
        self.unfinished = [run for run, outcome in self.outcomes.items() if not outcome.has_ended]

        configurations: dict[tuple[Options, int], Configuration] = {}
        self.twins: dict[object, list[Run]] = defaultdict(list)  # the completed runs of each simulation
        for run, outcome in self.outcomes.items():
            each = configurations.setdefault((run.swept, run.ranks), Configuration(run.swept, run.grown, run.ranks))
            each.failed += outcome.has_failed
            if outcome.status == COMPLETED:
                each.completed.append((run, outcome))
                self.twins[run.simulation].append(run)
        self.configurations = list(configurations.values())

        self.curves: dict[Options, list[Configuration]] = defaultdict(list)  # by rising ranks
        for each in self.configurations:
            each.estimate()
            self.curves[each.swept].append(each)
        for curve in self.curves.values() if study.plan.is_scaling else ():
            add_speedups(curve)

        self.disagreements = {key: (first, odd[0]) for key, (first, *others) in self.twins.items()
                              if (odd := [run for run in others if self.digest(run) != self.digest(first)])}

    def digest(self, run: Run) -> str:
        return self.outcomes[run].digest

    def agrees(self, run: Run) -> Optional[bool]:
        """None if there is nothing to compare it with."""
        if self.outcomes[run].status != COMPLETED or len(self.twins[run.simulation]) < 2:
            return None
        return run.simulation not in self.disagreements

    @property
    def is_sound(self) -> bool:
        return not (self.failed or self.unfinished or self.disagreements)

    def faults(self) -> list[str]:
        """A sentence for each kind of trouble."""
        total = count(len(self.outcomes), "run")
        faults = [f"Runs of one seed disagree: {first.name} has the digest {self.digest(first)}, and {odd.name} has "
                  f"{self.digest(odd)}. The model depends on something that is not rolled back, and `fedwarp run "
                  "--check` looks for it." for first, odd in list(self.disagreements.values())[:1]]
        if self.failed:
            faults.append(f"{len(self.failed):,} of {total} failed.")
        if self.unfinished:
            faults.append(f"{len(self.unfinished):,} of {total} {'has' if len(self.unfinished) == 1 else 'have'} "
                          "not finished.")
        return faults

    def method(self) -> list[str]:
        """What a reader of the figures must know."""
        baselines = sorted({each.baseline for each in self.configurations if each.baseline})
        against = baseline_text(baselines[0]) if len(baselines) == 1 else "the fewest ranks that completed"
        kind = "Scaled speed-up, in events a second," if self.study.plan.weak else "Speed-up"
        notes = [f"{kind} is against {against}."] if baselines else []
        if not self.disagreements and any(len(runs) > 1 for runs in self.twins.values()):
            notes.append("All runs of one seed and size agree.")
        if any(len(each.completed) > 1 for each in self.configurations):
            notes.append("Intervals are for 95% confidence.")
        if any(each.left_ranks_idle for each in self.configurations):
            notes.append("Some runs ended with their LPs on fewer ranks; `--balance off` stops LPs from moving.")
        return notes
