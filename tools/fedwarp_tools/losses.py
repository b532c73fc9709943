"""The ways in which a rank spends its time."""

from typing import NamedTuple

from .record import Record


class Use(NamedTuple):
    figure: str
    label: str


COMMITTED = Use("microseconds_committed", "committed events")
ROLLED_BACK = Use("microseconds_rolled_back", "events that were rolled back")
EXCHANGING = Use("microseconds_exchanging", "exchanging and committing")
AHEAD = Use("microseconds_ahead", "waiting for the slowest rank")
WITHOUT_EVENTS = Use("microseconds_without_events", "having no events to run")
UNTIL_SAFE = Use("microseconds_until_safe", "waiting until events were safe")
USES = (COMMITTED, ROLLED_BACK, EXCHANGING, AHEAD, WITHOUT_EVENTS, UNTIL_SAFE)


def shares_of(figures: Record) -> dict[Use, float]:
    """For a whole record or one of its ranks. They add up to 1, unless no time passed."""
    total = sum(figures.get(use.figure, 0) for use in USES) or 1
    return {use: figures.get(use.figure, 0) / total for use in USES}
