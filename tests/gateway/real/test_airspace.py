"""An outside federate tracks an optimistic run beside the plug-in of watcher.c, which has the same subscriptions."""

import pytest

from programs import address_of
from puppets import Refused
from shell import BUILD, SOURCE

AIRCRAFT = "BaseEntity.PhysicalEntity.Platform.Aircraft"
ATTRIBUTES = ["EntityIdentifier", "Spatial"]
CELLS = [32768 - 30, 32768 + 30]  # 60 km in the middle, across both ranks' aircraft
END = 30
SCENARIO = f"""
federation: airspace
fom: {SOURCE}/models/airspace/airspace.xml
end: {END}
outside: [tracker]
federates:
  - {{plugin: airspace, type: centre, count: 2, parameters: {{width: 150000, sectors: 2}}}}
  - {{plugin: airspace, type: aircraft, count: 200, parameters: {{width: 150000, patches: 200, speed: 600}}}}
  - {{plugin: {BUILD}/tests/gateway/real/watcher.so, parameters: {{low: {CELLS[0]}, high: {CELLS[1]}}}}}
"""


def as_the_watcher_prints(event):
    words = ["seen", event["callback"]]
    if "instance" in event:
        words.append(event["instance"])
    if "time" in event:
        words.append(f"{event['time']:.17g}")
    return " ".join(words + [f"{name}:{data.hex()}" for name, data in sorted(event.get("values", {}).items())])


@pytest.fixture
def run(start, tmp_path):
    (tmp_path / "tracked.yaml").write_text(SCENARIO)
    return start("mpirun", "-n", 2, "fedwarp", "run", "tracked.yaml", "--listen", "127.0.0.1:0", "--settling-time", 60)


@pytest.fixture
def tracker(run, connect):
    tracker = connect(address_of(run))
    tracker.joinFederationExecution("tracker", "puppet", "airspace")
    tracker.look_up("ObjectClass", AIRCRAFT, *ATTRIBUTES)
    tracker.look_up("Dimension", "East")
    tracker.look_up("Dimension", "North")
    tracker.ask_for_scope_advisories()
    tracker.constrain()
    return tracker


def subscribe(tracker):
    tracker.subscribeObjectClassAttributesWithRegions(AIRCRAFT, (ATTRIBUTES, [tracker.region(East=CELLS, North=CELLS)]))


def follow(tracker):
    subscribe(tracker)
    seen = []
    for time in range(1, END):
        tracker.timeAdvanceRequest(time)
        seen += map(as_the_watcher_prints, tracker.until("timeAdvanceGrant"))
    return seen


def watched(run):
    lines = [line for line in run.finish() if line.startswith("seen ")]
    return lines[:lines.index(f"seen timeAdvanceGrant {END - 1}") + 1]


def test_a_tracker_in_step_sees_what_the_plug_in_sees(run, tracker):
    tracker.regulate(0)
    seen = follow(tracker)
    tracker.leave()
    assert seen == watched(run)
    assert len(seen) > 500
    assert {"discoverObjectInstance", "attributesOutOfScope"} < {line.split()[1] for line in seen}


def test_a_tracker_that_does_not_regulate_gets_the_same_reflections(run, tracker):
    def timed(lines):
        return [line for line in lines if line.split()[1] in ("reflectAttributeValues", "timeAdvanceGrant")]

    seen = follow(tracker)
    tracker.leave()
    assert timed(seen) == timed(watched(run))


def test_a_tracker_that_stays_is_told_of_the_end(run, tracker):
    subscribe(tracker)
    tracker.timeAdvanceRequest(END + 1)
    tracker.until("connectionLost")
    with pytest.raises(Refused, match="NotConnected"):
        tracker.queryLogicalTime()
    run.finish()
