"""A run's main loss in plain words, and what to try."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from . import losses
from .record import Record, event_rate, ranks_used
from .wording import count, number, printable, rate, size

SHORTEST_TIMED_SECONDS = 1.0
SMALL_LOSS = 0.05
UNEVEN = 1.25  # the busiest rank's events over the mean
FEW_EVENTS_IN_A_ROUND = 500  # about what a round itself costs
MUCH_REMOTE = 0.1
PACED_BY = {"--real-time": "the wall clock", "--listen": "outside federates"}

KEEP_TOGETHER = ("Give LPs that talk to each other neighbouring indices: each set starts out in equal blocks of "
                 "consecutive LPs.")
MORE_WORK = "Use fewer ranks, or a larger model, so that each rank has more to do at any one simulated time."


class Diagnosis(NamedTuple):
    headline: str
    details: list[str]
    advice: list[str]


Finding = tuple[str, str]  # what was seen, and what to try; either may be empty


def unevenness(record: Record) -> Iterator[Finding]:
    events = [rank["committed_events"] - rank.get("resumed_events", 0) for rank in record["by_rank"]]
    used = ranks_used(record)
    if used < record["ranks"] and record["moves"]:
        yield (f"The engine gathered the LPs on {count(used, 'rank')}, since more were slower.",
               "Ask for no more than that, or make the model larger. `--balance off` shows what all of them lose.")
    elif used < record["ranks"]:
        yield f"{count(record['ranks'] - used, 'rank')} had no LP.", "Use no more ranks than there are LPs."
    elif max(events) * len(events) > UNEVEN * sum(events):
        yield (f"Rank {events.index(max(events))} ran {max(events) * len(events) / sum(events):.1f} times the mean "
               "number of events.", "Split the busiest LPs." if record["moves"] else
               "Even out the work. The engine moves no LP that is pinned or has a main loop, nor in a short run.")


def narrowness(record: Record) -> Iterator[Finding]:
    events = event_rate(record) * record["run_seconds"] / record["ranks"] / max(record["gvt_rounds"], 1)
    if events < FEW_EVENTS_IN_A_ROUND and ranks_used(record) == record["ranks"]:
        yield f"A rank committed only {number(events, 2)} events between two GVT rounds.", MORE_WORK


def remoteness(record: Record) -> Iterator[Finding]:
    share = record["remote_events"] / max(record["committed_events"] + record["rolled_back_events"], 1)
    if share > MUCH_REMOTE:
        yield f"For every 100 events that ran, {100 * share:.0f} were sent to another rank.", KEEP_TOGETHER


def rollbacks(record: Record) -> Iterator[Finding]:
    undone = record["rolled_back_events"]
    name, worst = max(record["by_type"].items(), key=lambda item: int(item[1]["rolled_back_events"]))
    where = f", {worst['rolled_back_events'] / max(undone, 1):.0%} of them in LPs of the type {printable(name, 60)}"
    yield (f"{undone / max(undone + record['committed_events'], 1):.0%} of the events that ran were undone"
           f"{where if len(record['by_type']) > 1 else ''}.",
           "Where the model allows, send further ahead in simulated time: short delays between ranks make stragglers.")
    if record["replayed_events"] > undone:
        yield (f"Large states were rebuilt by replaying {count(record['replayed_events'], 'event')}.",
               "Make the state smaller, or use `logs_writes` or a reverse handler.")


def caution(record: Record) -> Iterator[Finding]:
    if record["mode"] == "conservative":
        yield "The run was conservative.", "Use the optimistic mode, or declare a larger lookahead."
    else:
        yield ("Pinned LPs wait for GVT before each event, and so may large ones when there is a lookahead.",
               "Pin only the LPs that need files or globals, and declare the largest lookahead that is true.")


def slowness(record: Record) -> Iterator[Finding]:
    if ranks_used(record) == record["ranks"]:
        yield "", "See that each rank has a core to itself, and that nothing else runs there."


CHECKS: dict[losses.Use, list[Callable[[Record], Iterator[Finding]]]] = {
    losses.ROLLED_BACK: [rollbacks, unevenness, remoteness, narrowness],
    losses.EXCHANGING: [remoteness, narrowness],
    losses.AHEAD: [unevenness, narrowness, slowness],
    losses.WITHOUT_EVENTS: [unevenness, narrowness, slowness],
    losses.UNTIL_SAFE: [caution, narrowness],
}


def warnings(record: Record) -> Iterator[Finding]:
    if record["memory_reliefs"]:
        yield (f"A rank reached its limit of {size(record['memory_limit_bytes'])}, and all speculation was cancelled "
               f"{count(record['memory_reliefs'], 'time')}.", "Raise `--memory-limit`, or use more nodes.")
    if record["checkpoint_microseconds"] > SMALL_LOSS * 1e6 * record["run_seconds"]:
        yield (f"Checkpoints took {number(record['checkpoint_microseconds'] / 1e6, 2)} s.",
               "Save less often, or to a faster disk.")
    if record["run_seconds"] < SHORTEST_TIMED_SECONDS:
        yield "", "Run for longer: the timings of a run of under a second are mostly noise."
    elif record["setup_seconds"] > record["run_seconds"]:
        yield "The set-up took longer than the run.", "Do less in `setup` and `start`, or run to a later end."


def diagnose(record: Record) -> Diagnosis:
    if record["status"] != "completed":
        ending = {"deadlock": "ended in a deadlock", "interrupted": "was interrupted"}.get(record["status"], "failed")
        return Diagnosis(f"The run {ending}.", [printable(record["reason"] or "")], [])

    for option in PACED_BY.keys() & {word.partition("=")[0] for word in record["command"]}:
        return Diagnosis(f"The run kept pace with {PACED_BY[option]}, so its waiting says little of its speed.", [], [])

    shares = losses.shares_of(record)
    loss = max(CHECKS, key=shares.__getitem__)
    if record["ranks"] == 1:
        speed = rate(event_rate(record))
        headline = f"The run was sequential, at {speed} events a second, so nothing was lost to running in parallel."
        findings = [("", "To see what more cores give, use `fedwarp scale`.")]
    else:
        headline = f"{shares[loss]:.0%} of the ranks' time went on {loss.label}."
        headline = f"Little was lost: {headline}" if shares[loss] < SMALL_LOSS else f"The main loss: {headline}"
        findings = [(f"Committed events took {shares[losses.COMMITTED]:.0%}.", "")]
        if shares[loss] < SMALL_LOSS:
            findings.append(("", "Try more ranks."))
        else:
            findings += [finding for check in CHECKS[loss] for finding in check(record)]
        if len(findings) == 1:
            findings.append(("", "This cost is for each event, so fewer events that each do more would lessen it."))
    findings += warnings(record)
    return Diagnosis(headline, [seen for seen, _ in findings if seen], [remedy for _, remedy in findings if remedy])
