import pytest

from programs import Program, address_of, federate_command
from puppets import Federate

CLIENTS = ["cpp-2010", "cpp-2025", "java-2010", "java-2025"]


@pytest.fixture(params=CLIENTS)
def client(request):
    return request.param


@pytest.fixture
def start(tmp_path):
    """Starts a program, which is stopped after the test."""
    programs = []

    def start_one(*command, folder=tmp_path):
        programs.append(Program(command, folder))
        return programs[-1]

    yield start_one
    for program in reversed(programs):
        program.stop()
        print(program.process.args[-1], *program.lines[-30:], sep="\n    ")


@pytest.fixture
def address(start):
    server = start("fedwarp", "serve", "--listen", "127.0.0.1:0")
    yield address_of(server)
    assert server.process.poll() is None


@pytest.fixture
def connect(client, start):
    """Connects another federate of the client's puppet."""
    puppet = start(*federate_command("puppet", client))
    return lambda address: Federate(puppet, int(client[-4:]), address)
