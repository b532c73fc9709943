"""Well-formed calls with arguments at random: each gets an answer, and the server lives. FEDWARP_SEEDS picks others."""

import os
import random
import re

import pytest

from client import Refused, modules, moment, pack, unpack
from real.programs import FOM
from shell import SOURCE

ROWS = {int(number): (arguments, result) for number, arguments, result in
        re.findall(r'X\((\d+), "(\w*)", "(\w*)"', (SOURCE / "gateway" / "calls.c").read_text())}
TEXTS = ["", "works", "a", "b", "Tank", "Level", "Drain", "Amount", "Place", "HLAreliable", "TimeStamp", "HLAdefault",
         "HLAmanager.HLAfederate", "HLAinteger64Time", "x" * 3000]
TIMES = [0.0, 0.0, 0.5, 1.0, 1e308, float("inf"), float("nan"), -1.0, -0.0, 2**63 - 1, 1]
FIRST, LAST = map(int, os.environ.get("FEDWARP_SEEDS", "1-1").split("-"))


class Monkey:
    def __init__(self, seed, federates):
        self.chance, self.federates, self.time, self.successes = random.Random(seed), federates, 0.0, set()
        some = federates[0]
        self.known = {"h": [some.tank, some.level, some.drain, some.amount, some.dimension("Place"),
                            *(pack(number.to_bytes(4, "big")) for number in (1, 2)),
                            *(federate.handle for federate in federates)], "H": [b""], "R": [b""]}

    def some(self, *letters):
        items = [[self.value(letter) for letter in letters] for _ in range(self.chance.choice([0, 1, 1, 1, 2]))]
        return [item[0] if len(item) == 1 else tuple(item) for item in items]

    def value(self, letter):
        chance = self.chance
        if letter in self.known and chance.random() < 0.1:
            return pack(chance.choice([chance.randbytes(4), chance.randbytes(8), chance.randbytes(32), b"\xff" * 4,
                                       chance.randrange(200).to_bytes(4, "big")]))
        return {
            "t": lambda: moment(chance.choice(TIMES) if chance.random() < 0.1 else self.time + chance.random() * 3),
            "f": lambda: chance.randrange(2), "e": lambda: chance.choice([*range(7), 2**32 - 1, 2**31]),
            "s": lambda: chance.choice(TEXTS), "S": lambda: self.some("s"),
            "b": lambda: chance.randbytes(chance.randrange(9)),
            "a": lambda: (self.some("h"),), "A": lambda: (self.some("H"),), "v": lambda: (self.some("h", "b"),),
            "p": lambda: (self.some("a", "A"),), "r": lambda: (chance.randrange(60), chance.randrange(40, 110)),
            "m": lambda: self.value("M")[0][0], "M": lambda: modules(chance.choice([FOM.read_bytes(), b"", b"<a/>"])),
            "c": lambda: (), "k": lambda: (),
        }.get(letter, lambda: chance.choice(self.known[letter][-12:]))()

    def attempt(self, federate, number, *arguments):
        try:
            result = federate.result(federate.start(number, *arguments))
        except Refused as refusal:
            return str(refusal)
        self.successes.add(number)
        if ROWS[number][1] == "H":
            self.known["H"].append(result)
        if ROWS[number][1] == "x" and unpack(result)[1]:
            self.known["R"].append(unpack(result)[2])
        return ""

    def act(self):
        federate = self.chance.choice(self.federates)
        number = self.chance.choice([*ROWS, *[35, 38, 43, 49, 60, 63, 65, 93, 95, 109, 110, 150] * 4])
        self.time += 0.01
        refusal = self.attempt(federate, number, *map(self.value, ROWS[number][0]))
        if re.match("NotConnected|FederateNotExecutionMember", refusal):
            self.attempt(federate, 1)
            self.attempt(federate, 9, "works", modules(FOM.read_bytes()))
            self.attempt(federate, 15, "test", "works")
        if re.match("(Save|Restore)InProgress", refusal):
            for each in self.federates:
                for answer in 25, 26, 31:
                    self.attempt(each, answer)
        federate.callbacks.clear()


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_random_calls_are_all_answered(serve, seed):
    server = serve().create()
    monkey = Monkey(seed, [server.join(name) for name in "abc"])
    for _ in range(4000):
        monkey.act()
    assert len(ROWS) == 178 and len(monkey.successes) > 80
