"""Two federates that start and step as those of the Space FOM do."""

import pytest

from cutter import Cutter
from programs import FOM, federate_command

START, FRAME, FRAMES = 2**53 + 1, 250000, 40


def check_frames(clients, address, start):
    commands = [federate_command("space", client) for client in clients.split()]
    roles = [("lander", "orbiter"), ("orbiter", "lander")]
    programs = [start(*command, address, FOM, *names, FRAMES) for command, names in zip(commands, roles)]
    for program, (_, peer) in zip(programs, roles):
        lines = [line for line in program.finish() if line[:1].islower()]  # the rest is the client's log
        frames = [line for i in range(1, FRAMES + 1)
                  for line in (f"level {peer}{i} {START + i * FRAME}", f"granted {START + i * FRAME}")]
        assert f"label {peer}" in lines
        # The last point may be announced while this federate is still in its last frame.
        lines.remove("announced mtr_shutdown")
        assert lines[lines.index("synchronized initialization_completed") + 1:] == [
            f"granted {START}", *frames, "synchronized mtr_shutdown"]


@pytest.mark.parametrize("clients", ["cpp-2010 cpp-2010", "java-2010 java-2010", "java-2010 cpp-2010"])
def test_each_reflects_the_others_frame_before_its_grant(clients, address, start):
    check_frames(clients, address, start)


@pytest.mark.parametrize("clients", ["cpp-2010 cpp-2010", "java-2010 java-2010"])
def test_cut_connections_lose_and_repeat_nothing(clients, address, start):
    with Cutter(address, seed=1) as cutter:
        check_frames(clients, cutter.address, start)
    assert cutter.cuts >= 4
