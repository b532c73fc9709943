"""Outside federates beside plug-ins."""

import json
import random
import time

import pytest

from client import Refused, items_of, moment, time_of, values_of
from shell import BUILD, SOURCE, run
from works import Server

AIRCRAFT = "BaseEntity.PhysicalEntity.Platform.Aircraft"
CELLS = (32768 - 30, 32768 + 30)
END = 20
NAMES = {"discover": "discoverObjectInstance", "reflect_at": "reflectAttributeValues", "in_scope": "attributesInScope",
         "out_of_scope": "attributesOutOfScope", "grant": "timeAdvanceGrant"}
SCENARIO = f"""
federation: sky
fom: {SOURCE}/models/airspace/airspace.xml
end: {END}
outside: tracker
federates:
  - {{plugin: airspace, type: centre, count: 2, parameters: {{width: 150000, sectors: 2}}}}
  - {{plugin: airspace, type: aircraft, count: 150, parameters: {{width: 150000, patches: 150, speed: 600}}}}
  - plugin: {BUILD}/tests/gateway/real/watcher.so
    parameters: {{low: {CELLS[0]}, high: {CELLS[1]}}}
"""


class Tracker:
    """Subscribes as the plug-in of real/watcher.c does, and writes the same lines."""

    def __init__(self, server, lookahead=None):
        self.federate = federate = server.session().enter("tracker", "sky")
        aircraft = federate.object_class(AIRCRAFT)
        self.attributes = {federate.attribute(aircraft, name): name for name in ("EntityIdentifier", "Spatial")}
        self.names = {}
        federate.advise_scope(True)
        federate.constrain()
        federate.expect("constrained")
        if lookahead is not None:
            federate.regulate(moment(lookahead))
            federate.expect("regulating")
        axes = [federate.dimension("East"), federate.dimension("North")]
        region = federate.create_region((axes,))
        for axis in axes:
            federate.set_range(region, axis, CELLS)
        federate.commit(([region],))
        federate.subscribe_attributes_in(aircraft, ([((list(self.attributes),), ([region],))],), True)

    def line(self, name, fields):
        if name == "grant":
            return f"seen {NAMES[name]} {time_of(fields[1]):.17g}"
        if name == "discover":
            self.names[fields[1]] = fields[3].decode()
        words = ["seen", NAMES[name], self.names[fields[1]]]
        if name == "reflect_at":
            words += [f"{time_of(fields[7]):.17g}", *sorted(
                f"{self.attributes[handle]}:{data.hex()}" for handle, data in values_of(fields[2]).items())]
        return " ".join(words)

    def track(self):
        seen = []
        for step in range(1, END):
            self.federate.advance(moment(float(step)))
            seen += [self.line(*callback) for callback in self.federate.until("grant")]
        return seen


@pytest.fixture
def fly(launch, tmp_path):
    (tmp_path / "sky.yaml").write_text(SCENARIO)
    return lambda ranks, *options: launch(*(["mpirun", "-n", ranks] if ranks > 1 else []), "fedwarp", "run", "sky.yaml",
                                          "--settling-time", 60, *options)


def watched(server):
    server.hang_up()
    lines = [line for line in server.finish() if line.startswith("seen ")]
    return lines[:lines.index(f"seen timeAdvanceGrant {END - 1}") + 1]


@pytest.mark.parametrize("ranks, options", [(1, ["--check"]), (2, ["--balance=off"]), (2, ["--queue-limit=4K"])])
def test_a_tracker_sees_exactly_what_a_plug_in_sees(fly, ranks, options):
    server = fly(ranks, *options)
    tracker = Tracker(server, 0.0)
    seen = tracker.track()
    tracker.federate.leave()
    assert seen == watched(server) and len(seen) > 300


def test_the_run_waits_at_its_end_for_a_tracker_that_lags(fly):
    server = fly(2)
    tracker = Tracker(server)
    seen = tracker.track()
    tracker.federate.advance(moment(float(END)))
    assert tracker.federate.until("lost")[-1][1][1] == b"the run has ended"
    with pytest.raises(Refused, match="NotConnected: the run has ended"):
        tracker.federate.logical_time()
    tracker.federate.leave()
    assert [line for line in seen if "reflect" in line] == [line for line in watched(server) if "reflect" in line]


def test_the_run_goes_on_when_the_holder_dies(fly):
    server = fly(2, "--lost-timeout", 0)
    Tracker(server, 1.0).federate.socket.close()
    assert watched(server)


def test_a_silent_federate_settles_and_a_paced_run_answers_it(fly):
    server = fly(1, "--settling-time", 0, "--real-time", 20)
    federate = server.session().enter("tracker", "sky")
    with pytest.raises(Refused, match="FederateNameAlreadyInUse"):
        server.session().enter("centre[1]", "sky")
    began = time.monotonic()
    federate.keep_time(1.0)
    while time_of(federate.logical_time()) < END - 1:
        federate.advance(moment(min(END - 1.0, time_of(federate.logical_time()) + 1)))
        federate.expect("grant")
    federate.leave()
    assert watched(server) and time.monotonic() - began > 0.1


def test_a_tracker_is_saved_with_the_plug_ins_and_restored_in_another_run(fly, tmp_path):
    def reflections(until):
        return [fields for name, fields in federate.until(until) if name == "reflect_at"]

    federate = Tracker(fly(2, "--balance=off"), 0.0).federate
    federate.result(federate.start(24, "seven", moment(7.0)))
    federate.advance(moment(12.0))
    reflections(11)
    federate.save_begun()
    federate.save_complete()
    federate.expect("saved")
    first = reflections("grant")
    federate.leave()

    (tmp_path / "sky.yaml").write_text(SCENARIO + "restore: seven")
    federate = Tracker(fly(1), 0.0).federate
    federate.advance(moment(1.0))
    federate.until("restore")
    federate.restore_complete()
    federate.expect("restored")
    assert reflections("grant") == first and len(first) > 50
    federate.leave()


@pytest.mark.parametrize("style", ["callbacks", "loop"])
def test_a_meddler_between_the_events_changes_no_result(launch, tmp_path, style):
    """Its points and subscriptions reach all plug-ins just after the last event, while others have run ahead."""
    line = f"fedwarp run hla-phold --lps 16 --population 1 --style {style} --end 15 --balance=off"
    run(f"{line} --json alone.json", tmp_path)
    server = launch(*f"mpirun -n 2 {line} --json met.json --wait-for meddler --settling-time 60".split())
    federate = server.session()
    federate.connect()
    federate.list_federations()
    federate.join("meddler", "test", items_of(items_of(federate.expect("federations")[1])[0])[0], ())
    federate.keep_time(0.01)
    chance, now = random.Random(1), 0.0
    while (now := now + chance.random() * 0.2) < 14:
        federate.advance(moment(now))
        assert time_of(federate.until("grant")[-1][1][1]) == now
        federate.logical_time()
        federate.register_point(str(now), b"")
    federate.leave()
    server.finish()
    alone, met = (json.loads((tmp_path / name).read_text())["results"] for name in ("alone.json", "met.json"))
    assert met == alone and alone


def test_a_run_that_waits_can_be_interrupted(tmp_path):
    server = Server("fedwarp run airspace --wait-for nobody".split(), tmp_path)
    try:
        federate = server.session()
        federate.connect()
        server.process.terminate()
        assert federate.expect("lost")[1] == b"the run has been stopped"
        server.hang_up()
        server.expect("stopped at time 0")
    finally:
        server.stop()


def test_a_scenario_that_waits_needs_an_address(tmp_path):
    (tmp_path / "sky.yaml").write_text(SCENARIO)
    assert "sky.yaml:5: the run waits for the outside federate 'tracker', so it needs --listen" in run(
        "fedwarp run sky.yaml", tmp_path, 1)
