"""The services, through `fedwarp serve`."""

import concurrent.futures

import pytest

from client import Refused, items_of, modules, moment, time_of, unpack, values_of
from real.programs import FOM
from works import amount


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


def owner_and_buyer(server):
    owner, buyer = server.join("owner"), server.join("buyer")
    levels = ([owner.level],)
    for federate in owner, buyer:
        federate.publish_attributes(federate.tank, levels)
        federate.subscribe_attributes(federate.tank, levels)
    tank = owner.register(owner.tank)
    assert buyer.expect("discover")[1] == tank
    return owner, buyer, tank, levels


def hand_over(owner, buyer, tank, levels):
    buyer.acquire(tank, levels, b"please")
    assert owner.expect("release")[3] == b"please"
    assert items_of(owner.divest_if_wanted(tank, levels, b"")) == levels[0]
    buyer.expect("acquired")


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


def save(federates, label):
    federates[0].save(label)
    for federate in federates:
        assert federate.expect("save")[1] == label.encode()
        federate.save_begun()
        assert federate.is_quiet()
        federate.save_complete()
    for federate in federates:
        federate.expect("saved")


def restore(federates, label):
    federates[0].restore(label)
    federates[0].expect("restore_granted")
    for federate in federates:
        federate.expect("restore_begun")
        assert federate.expect("restore")[3] == federate.handle
        federate.restore_complete()
    for federate in federates:
        federate.expect("restored")


def test_a_save_is_restored_by_another_server_and_stays_in_its_folder(serve, tmp_path):
    owner, buyer, tank, levels = owner_and_buyer(serve("--saves", "in/here").create())
    save([owner, buyer], "../../out")
    hand_over(owner, buyer, tank, levels)
    restore([buyer, owner], "../../out")
    assert (owner.is_owned(tank, owner.level), buyer.is_owned(tank, owner.level)) == (1, 0)
    assert all(path.parts[:2] == ("in", "here")[:len(path.parts)]
               for path in (path.relative_to(tmp_path) for path in tmp_path.rglob("*")))

    server = serve("--saves", "in/here").create()
    buyer, owner = server.join("buyer"), server.join("owner")
    restore([buyer, owner], "../../out")
    hand_over(owner, buyer, tank, levels)


def test_a_restore_fails_if_another_federate_has_the_handle(serve):
    server = serve("--seats", 2).create()
    first = server.join("a")
    save([first], "x")
    first.leave()
    other = server.join("c")
    assert other.handle == first.handle
    other.restore("x")
    assert other.until(20)[-1][1][1] == 0
    server.expect("the handle of 'c' of the type 'test', with float64 time, was that of 'a'")


def test_a_save_fails_when_a_federate_dies_in_it(serve):
    server = serve("--lost-timeout", 0).create()
    first, second = server.join("a"), server.join("b")
    first.save("x")
    second.expect("save")
    second.socket.close()
    assert first.until("not_saved")[-1][1][1] == 2
    save([first], "x")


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
    talker, *listeners = federates = [server.join("talker")] + [server.session().enter(f"{n}", "works") for n in range(500)]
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
