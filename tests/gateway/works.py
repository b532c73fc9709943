"""A server with the federation of real/works.xml."""

import contextlib

from client import Federate, items_of, modules
from real.programs import FOM, Program, address_of


class Server(Program):
    def __init__(self, command, folder):
        super().__init__([*command, "--listen", "127.0.0.1:0"], folder)
        self.address = address_of(self)
        self.federates = []

    def session(self, **options):
        self.federates.append(Federate(self.address, **options))
        return self.federates[-1]

    def create(self, time_type=""):
        creator = self.session()
        creator.connect()
        creator.create("works", modules(FOM.read_bytes()), time_type)
        creator.disconnect()
        return self

    def join(self, name, **options):
        self.session(**options).enter(name, "works")
        federate = self.federates[-1]
        federate.tank = federate.object_class("Tank")
        federate.level = federate.attribute(federate.tank, "Level")
        federate.drain = federate.interaction_class("Drain")
        federate.amount = federate.parameter(federate.drain, "Amount")
        return federate

    def talker_and_listener(self, **options):
        talker, listener = self.join("talker", **options), self.join("listener", **options)
        talker.publish(talker.drain)
        listener.subscribe(listener.drain)
        return talker, listener

    def hang_up(self):
        for federate in self.federates:
            federate.socket.close()


def amount(federate, data):
    """The first arguments for sending a Drain."""
    return federate.drain, ([(federate.amount, data)],)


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


@contextlib.contextmanager
def servers_in(folder):
    """Each must end well: a plain server when it is told to, and a run by itself."""
    started = []

    def start(*command):
        started.append(Server(command, folder))
        return started[-1]

    try:
        yield start
        for server in started:
            server.hang_up()
            if "serve" in server.process.args:
                server.process.terminate()
            server.finish()
    finally:
        for server in started:
            server.hang_up()
            server.stop()
            print(*server.lines[-20:], sep="\n")
