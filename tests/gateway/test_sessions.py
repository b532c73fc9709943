"""Resuming, federates that die or dawdle, and bad frames."""

import itertools
import os
import random
import socket
import struct
import time

import pytest

import client
from client import HEADER, NONE, Refused, field, moment, time_of, values_of
from works import amount


@pytest.mark.parametrize("seed", range(1, 4))
def test_cut_connections_lose_and_repeat_nothing(serve, seed):
    chance = random.Random(seed)
    cuts = (chance.choice([chance.randrange(60), chance.randrange(3000)]) for _ in itertools.count())
    talker, listener = serve().create().talker_and_listener(cuts=cuts)
    sent, received = [], []
    while len(sent) < 500:
        batch = [chance.randbytes(chance.randrange(200)) for _ in range(chance.randrange(1, 20))]
        for started in [talker.start("send", *amount(talker, data), b"") for data in batch]:
            talker.result(started)
        sent += batch
        while len(received) < len(sent) - chance.randrange(10):
            received += values_of(listener.expect("receive")[2]).values()
    while len(received) < len(sent):
        received += values_of(listener.expect("receive")[2]).values()
    assert received == sent and listener.is_quiet()
    assert min(talker.resumptions, listener.resumptions) > 30


def test_resuming_needs_a_known_session_and_all_its_frames(serve):
    server = serve().create()
    stranger, forgetful = server.session(), server.join("a")
    stranger.id ^= 1
    assert stranger.resume() == 1
    forgetful.last_received = 1
    assert forgetful.resume() == 2
    assert forgetful.resume() == 1


@pytest.mark.parametrize("directive, removes", [(4, True), (0, False)])
def test_a_federate_that_dies_is_resigned_by_its_directive(serve, directive, removes):
    server = serve("--lost-timeout", 0.05).create()
    doomed, survivor = server.join("doomed"), server.join("survivor")
    doomed.set_directive(directive)
    doomed.keep_time(1.0)
    survivor.keep_time(1.0)
    survivor.subscribe_attributes(survivor.tank, ([survivor.level],))
    doomed.publish_attributes(doomed.tank, ([doomed.level],))
    doomed.register(doomed.tank)
    survivor.advance(moment(10.0))
    doomed.socket.close()
    assert [name for name, _ in survivor.until("grant")] == ["discover"] + ["remove"] * removes + ["grant"]
    server.expect("lost for longer than --lost-timeout")
    assert doomed.resume() == 1
    server.join("doomed")


def test_heartbeats_keep_a_federate_and_silence_ends_it(serve):
    server = serve("--silent-timeout", 1, "--lost-timeout", 0).create()
    silent, beating = server.join("silent"), server.join("beating")
    silent.keep_time(1.0)
    beating.keep_time(1.0)
    began = time.monotonic()
    silent.logical_time()
    beating.advance(moment(10.0))
    while beating.write(client.HEARTBEAT) or beating.read() == client.HEARTBEAT_RESPONSE:
        time.sleep(0.05)
    assert time_of(beating.expect("grant")[1]) == 10
    assert time.monotonic() - began >= 1 and silent.is_closed()


def test_a_slow_reader_holds_its_sender_back_and_loses_nothing(serve):
    server = serve("--queue-limit", "64K").create()
    talker, listener = server.talker_and_listener()
    bystander = server.join("bystander")
    sent = [bytes([number]) * 2000 for number in range(200)]
    started = [talker.start("send", *amount(talker, data), b"") for data in sent]
    for _ in range(20):
        assert bystander.is_quiet()
    talker.write(client.HEARTBEAT)
    while talker.read() != client.HEARTBEAT_RESPONSE:
        pass
    assert 30 < len(talker.responses) < 100
    assert [values_of(listener.expect("receive")[2])[listener.amount] for _ in sent] == sent
    for each in started:
        talker.result(each)


def test_two_that_flood_each_other_do_not_block_each_other(serve):
    server = serve("--queue-limit", "4K").create()
    first, second = server.talker_and_listener()
    second.publish(second.drain)
    first.subscribe(first.drain)
    for _ in range(20):
        started = [federate.start("send", *amount(federate, bytes(5000)), b"") for federate in (first, second)]
        for federate, each in zip((first, second), started):
            federate.expect("receive")
            federate.result(each)


def frame(session, kind, payload=b"", size=None, number=1000, id_change=0):
    return HEADER.pack(size or HEADER.size + len(payload), number, session.id ^ id_change, NONE, kind) + payload


BAD_FRAMES = {
    "wrong length": lambda session: frame(session, client.CALL, size=23),
    "over the limit": lambda session: frame(session, client.CALL, size=(64 << 20) + 1),
    "unknown type": lambda session: frame(session, 77),
    "not of its session": lambda session: frame(session, client.HEARTBEAT, id_change=1),
    "not protobuf": lambda session: frame(session, client.CALL, b"\x0a\x7f"),
    "wrong type": lambda session: frame(session, client.CALL, field(12, (7,))),
    "not UTF-8": lambda session: frame(session, client.CALL, field(12, (b"a\0b",))),
    "1,048,576 items": lambda session: frame(session, client.CALL, field(110, (b"\x0a\0" * (2**20 + 1),))),
}


def test_a_malformed_frame_ends_only_its_session(serve):
    server = serve().create()
    bystander = server.join("bystander")
    for cause, make in BAD_FRAMES.items():
        culprit = server.join(cause)
        culprit.socket.sendall(make(culprit))
        assert culprit.is_closed()
        server.expect(cause)
    with socket.create_connection(bystander.address) as browser:
        browser.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert browser.recv(100) == b""
    with socket.create_connection(bystander.address) as newer:
        newer.sendall(HEADER.pack(28, 0, 0, NONE, client.NEW) + struct.pack(">I", 2))
        assert newer.recv(100)[-4:] == struct.pack(">I", 1)
    with pytest.raises(Refused, match="RTIinternalError: the protocol has no call"):
        bystander.result(bystander.start(179))
    with pytest.raises(Refused, match="InvalidLogicalTime"):
        bystander.advance((b"short",))
    bystander.list_members("works")
    assert len(client.items_of(bystander.expect("members")[2])) == 1


def test_seats_run_out_and_are_used_again(serve):
    server = serve("--seats", 2).create()
    first, _ = server.join("a"), server.join("b")
    with pytest.raises(Refused, match="ConnectionFailed.*--seats"):
        server.join("c")
    first.leave()
    server.join("c")


def test_an_idle_server_sleeps(serve):
    server = serve().create()
    server.join("holder").keep_time(1.0)

    def processor_seconds():
        with open(f"/proc/{server.process.pid}/stat") as stat:
            return sum(map(int, stat.read().split()[13:15])) / os.sysconf("SC_CLK_TCK")

    before = processor_seconds()
    time.sleep(0.5)
    assert processor_seconds() - before < 0.05
