"""The services, through `fedwarp serve`."""

import concurrent.futures

import pytest

from client import Refused, items_of, modules, moment, time_of, unpack, values_of
from real.programs import FOM
from works import amount, hand_over, owner_and_buyer


def test_federations_come_and_go_with_either_type_of_time(serve):
    federate = serve().session()
    with pytest.raises(Refused, match="NotConnected"):
        federate.list_federations()
    federate.connect()
    with pytest.raises(Refused, match="AlreadyConnected"):
        federate.connect()
    for time_type, form, late in ("HLAinteger64Time", ">q", 2**60 + 1), ("HLAfloat64Time", ">d", 0.5):
        with pytest.raises(Refused, match="FederationExecutionDoesNotExist"):
            federate.join_unnamed("test", "works")
        federate.create("works", modules(FOM.read_bytes()), time_type)
        with pytest.raises(Refused, match="FederationExecutionAlreadyExists"):
            federate.create("works", modules(FOM.read_bytes()), time_type)
        federate.list_federations()
        assert items_of(items_of(federate.expect("federations")[1])[0]) == [b"works", time_type.encode()]
        assert unpack(federate.join_unnamed("test", "works"))[2] == time_type.encode()
        federate.keep_time(late - late)
        assert time_of(federate.logical_time(), form) == 0
        federate.advance(moment(late))
        assert time_of(federate.expect("grant")[1], form) == late
        with pytest.raises(Refused, match="FederatesCurrentlyJoined"):
            federate.destroy("works")
        with pytest.raises(Refused, match="FederateIsExecutionMember"):
            federate.disconnect()
        federate.resign(5)
        federate.destroy("works")


def test_names_come_at_joining_and_decide_handles(serve):
    server = serve().create()
    first, second = server.join("Zoë"), server.join("b")
    assert (first.federate_name(second.handle), second.federate_handle("Zoë")) == (b"b", first.handle)
    with pytest.raises(Refused, match="FederateNameAlreadyInUse"):
        server.join("b")
    first.list_members("works")
    assert {items_of(member)[0].decode() for member in items_of(first.expect("members")[2])} == {"Zoë", "b"}
    first.leave()
    second.leave()
    assert [server.join(name).handle for name in ("b", "Zoë")] == [second.handle, first.handle]


def test_a_hold_keeps_messages_in_order_and_one_can_be_retracted(serve):
    server = serve().create()
    talker, listener = server.talker_and_listener()
    talker.keep_time(1.0)
    listener.keep_time(1.0)
    listener.advance(moment(100.0))
    sent = [unpack(talker.send_at(*amount(talker, b"x"), b"tag", moment(time))) for time in (50.0, 30.0, 20.0)]
    talker.retract(sent[1][2])
    assert listener.is_quiet()
    with pytest.raises(Refused, match="InvalidLogicalTime"):
        talker.send_at(*amount(talker, b"x"), b"", moment(0.5))
    talker.advance(moment(100.0))
    seen = listener.until("grant")
    assert [(time_of(fields[7]), fields[3], fields[5]) for _, fields in seen[:-1]] == [
        (time, b"tag", talker.handle) for time in (20.0, 50.0)]


def test_federates_with_lookahead_compute_at_the_same_time(serve):
    server = serve().create()
    federates = [server.join(name) for name in "abc"]
    for federate in federates:
        federate.keep_time(10.0)
    for federate, time in zip(federates, (3.0, 6.0, 9.0)):
        federate.advance(moment(time))
        assert time_of(federate.expect("grant")[1]) == time


def test_a_hold_does_not_move_the_present_or_stop_the_unconstrained(serve):
    server = serve().create()
    holder, free, late = (server.join(name) for name in "abc")
    holder.keep_time(5.0)
    free.advance(moment(1000.0))
    assert time_of(free.expect("grant")[1]) == 1000
    late.regulate(moment(0.5))
    assert time_of(late.expect("regulating")[1]) == 0


@pytest.mark.parametrize("settings, grant", [("", "flush_grant"), ("API.version=IEEE 1516-2010\n", "grant")])
def test_a_flush_gives_messages_that_may_be_retracted(serve, settings, grant):
    server = serve().create()
    talker, listener = server.join("talker"), server.session()
    listener.connect_with_settings(("", "", settings))
    listener.join_unnamed("test", "works")
    talker.publish(talker.drain)
    listener.subscribe(talker.drain)
    talker.keep_time(1.0)
    listener.keep_time(1.0)
    sent = unpack(talker.send_at(*amount(talker, b"x"), b"", moment(9.0)))
    listener.flush(moment(0.5))
    early = listener.expect("receive_at")
    assert time_of(listener.expect(grant)[1]) == 0.5
    talker.retract(sent[2])
    assert listener.expect("retraction")[1] == early[10]


def test_an_attribute_changes_hands(serve):
    owner, buyer, tank, levels = owner_and_buyer(serve().create())
    hand_over(owner, buyer, tank, levels)
    large = bytes(range(256)) * 20000
    buyer.update(tank, ([(buyer.level, large)],), b"")
    assert values_of(owner.expect("reflect")[2]) == {owner.level: large}
    with pytest.raises(Refused, match="AttributeNotOwned"):
        owner.update(tank, ([(owner.level, b"")],), b"")


def test_regions_choose_the_receivers_and_are_conveyed(serve):
    server = serve().create()
    talker, listener = server.join("talker"), server.join("listener")
    place = talker.dimension("Place")

    def region(federate, *bounds):
        made = federate.create_region(([place],))
        federate.set_range(made, place, bounds)
        federate.commit(([made],))
        return ([made],)

    talker.publish(talker.drain)
    listener.convey_regions(True)
    listener.subscribe_in(listener.drain, True, region(listener, 10, 20))
    for bounds in (20, 30), (19, 25):
        talker.send_in(*amount(talker, b""), region(talker, *bounds), b"")
    [conveyed] = items_of(listener.expect("receive")[6])
    dimension, bounds = items_of(items_of(conveyed)[0])
    assert (dimension, items_of(bounds)) == (place, [19, 25])
    assert listener.is_quiet()


def test_threads_start_by_a_point_and_step_in_whole_numbers(serve):
    server = serve().create("HLAinteger64Time")
    federates = [server.join(name) for name in "abcd"]
    federates[0].register_point("ready", b"")
    steps = range(250000, 10**7, 250000)

    def work(federate):
        federate.until("announce")
        federate.publish(federate.drain)
        federate.subscribe(federate.drain)
        federate.regulate(moment(steps.step))
        federate.constrain()
        federate.until("constrained")
        federate.achieve("ready", True)
        federate.until("synchronized")
        for time in steps:
            federate.send_at(*amount(federate, b""), b"", moment(time))
            federate.advance(moment(time))
            assert [time_of(fields[7], ">q") for _, fields in federate.until("grant")[:-1]] == [time] * 3

    with concurrent.futures.ThreadPoolExecutor(len(federates)) as pool:
        list(pool.map(work, federates))


def test_five_hundred_federates_hear_one_and_step_together(serve):
    server = serve().create()
    talker, listeners = server.join("talker"), [server.session().enter(f"{n}", "works") for n in range(500)]
    federates = [talker, *listeners]
    for federate in federates:
        federate.keep_time(1.0)
        federate.subscribe(talker.drain)
    talker.publish(talker.drain)
    for time in 1.0, 2.0:
        talker.send_at(*amount(talker, b"all"), b"", moment(time))
        for federate in federates:
            federate.advance(moment(time))
        talker.expect("grant")
        for listener in listeners:
            assert [name for name, _ in listener.until("grant")] == ["receive_at", "grant"]
