"""A client of the Federate Protocol, which shares no code with the server."""

import collections
import socket
import struct

NONE = 0x80000000
HEADER = struct.Struct(">IIQII")
NEW, NEW_STATUS, HEARTBEAT, HEARTBEAT_RESPONSE, TERMINATE, TERMINATED = range(1, 7)
RESUME, RESUME_STATUS = 10, 11
CALL, RESPONSE, CALLBACK, CALLBACK_RESPONSE = range(20, 24)
PATIENCE = 60  # seconds

CALLS = {
    "connect": 1, "connect_with_password": 2, "connect_with_settings": 3, "disconnect": 5, "create": 9, "destroy": 12,
    "list_federations": 13, "list_members": 14, "join_unnamed": 15, "join": 18, "resign": 19, "register_point": 20,
    "achieve": 22, "save": 23, "save_begun": 25, "save_complete": 26, "restore": 30, "restore_complete": 31,
    "publish_attributes": 35, "publish": 38, "subscribe_attributes": 43, "subscribe": 49, "register": 60, "update": 62,
    "update_at": 63, "send": 64, "send_at": 65, "acquire": 81, "divest_if_wanted": 84, "is_owned": 88, "regulate": 89,
    "constrain": 91, "advance": 93, "next_message": 95, "flush": 97, "logical_time": 101, "retract": 105,
    "create_region": 109, "commit": 110, "subscribe_attributes_in": 116, "subscribe_in": 119, "send_in": 121,
    "federate_handle": 124, "federate_name": 125, "object_class": 126, "instance_name": 130, "attribute": 131,
    "interaction_class": 135, "parameter": 137, "dimension": 145, "set_range": 150, "advise_scope": 161,
    "convey_regions": 165, "set_directive": 167,
}
CALLBACKS = {
    1: "lost", 2: "federations", 3: "members", 6: "point_registered", 8: "announce", 9: "synchronized", 10: "save",
    12: "saved", 13: "not_saved", 15: "restore_granted", 16: "restore_refused", 17: "restore_begun", 18: "restore",
    19: "restored", 30: "discover", 31: "reflect", 32: "reflect_at", 33: "receive", 34: "receive_at", 37: "remove",
    39: "in_scope", 40: "out_of_scope", 51: "acquired", 53: "release", 58: "regulating", 59: "constrained",
    60: "flush_grant", 61: "grant", 62: "retraction",
}


def varint(number):
    return bytes([number & 127 | 128]) + varint(number >> 7) if number > 127 else bytes([number])


def field(number, value):
    """A list repeats, a tuple is a message, and None is left out. A handle is the bytes of its message."""
    if value is None or isinstance(value, list):
        return b"".join(field(number, item) for item in value or [])
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    data = pack(*value) if isinstance(value, tuple) else value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(data)) + data


def pack(*values):
    return b"".join(field(number, value) for number, value in enumerate(values, 1))


def read_varint(data, at):
    number = shift = 0
    while data[at] > 127:
        number, shift, at = number | (data[at] & 127) << shift, shift + 7, at + 1
    return number | data[at] << shift, at + 1


def fields_of(data):
    at = 0
    while at < len(data):
        key, at = read_varint(data, at)
        value, at = (8, at) if key & 7 == 1 else read_varint(data, at)
        if key & 7:
            value, at = data[at:at + value], at + value
        yield key >> 3, value


def unpack(data):
    return dict(fields_of(data))


def items_of(data):
    return [value for _, value in fields_of(data)]


def values_of(data):
    return {pair[1]: pair.get(2, b"") for pair in map(unpack, items_of(data))}


def moment(time):
    return pack(struct.pack(">q" if isinstance(time, int) else ">d", time))


def time_of(data, form=">d"):
    return struct.unpack(form, unpack(data)[1])[0]


def modules(*texts):
    return ([(("module.xml", text),) for text in texts],)


class Refused(Exception):
    pass


class Session:
    """`cuts` gives how many bytes each connection carries before it is cut, after which the session resumes."""

    def __init__(self, address, tls=None, cuts=None):
        host, port = address.rsplit(":", 1)
        self.address, self.tls, self.cuts = (host, int(port)), tls, cuts
        self.id, self.number, self.last_received, self.resumptions = 0, 0, NONE, 0
        self.unacknowledged, self.responses, self.callbacks = (collections.deque() for _ in range(3))
        self.open(HEADER.pack(28, 0, 0, NONE, NEW) + struct.pack(">I", 1))
        header, payload = self.read_frame()
        assert (header[4], payload) == (NEW_STATUS, bytes(4))
        self.id = header[2]
        self.allowance = next(cuts) if cuts else None

    def open(self, first_frame):
        self.socket = socket.create_connection(self.address, PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self.tls:
            self.socket = self.tls.wrap_socket(self.socket, server_hostname="localhost")
        self.input, self.allowance = bytearray(), None
        self.socket.sendall(first_frame)

    def spend(self, data):
        if self.allowance is None:
            return data
        data = data[:self.allowance]
        self.allowance -= len(data)
        return data

    def read_frame(self):
        """Returns None once the connection is to be cut."""
        while len(self.input) < 4 or len(self.input) < int.from_bytes(self.input[:4], "big"):
            if self.allowance == 0:
                return None
            if not (data := self.socket.recv(1 << 16)):
                raise EOFError
            self.input += self.spend(data)
        header = HEADER.unpack_from(self.input)
        payload = bytes(self.input[HEADER.size:header[0]])
        del self.input[:header[0]]
        return header, payload

    def resume(self):
        """Returns the status."""
        self.socket.close()
        oldest = self.unacknowledged[0][0] if self.unacknowledged else NONE
        numbers = struct.pack(">II", self.last_received, oldest)
        self.open(HEADER.pack(32, NONE, self.id, self.last_received, RESUME) + numbers)
        status, last = struct.unpack(">II", self.read_frame()[1])
        self.resumptions += 1
        self.allowance = next(self.cuts) if self.cuts else None
        if status == 0:
            self.socket.sendall(self.spend(b"".join(frame for number, frame in self.unacknowledged if number > last)))
        return status

    def write(self, kind, payload=b""):
        self.number += 1
        frame = HEADER.pack(HEADER.size + len(payload), self.number, self.id, self.last_received, kind) + payload
        self.unacknowledged.append((self.number, frame))
        self.socket.sendall(self.spend(frame))

    def read(self):
        """Returns the type of the next frame."""
        while not (frame := self.read_frame()):
            assert self.resume() == 0
        (_, number, session, acknowledged, kind), payload = frame
        assert session == self.id
        while self.unacknowledged and self.unacknowledged[0][0] <= acknowledged:
            self.unacknowledged.popleft()
        if kind in (RESPONSE, CALLBACK):
            assert self.last_received == NONE or number > self.last_received
            self.last_received = number
        if kind == RESPONSE:
            self.responses.append((int.from_bytes(payload[:4], "big"), *next(fields_of(payload[4:]))))
        elif kind == CALLBACK:
            self.callbacks.append((number, *next(fields_of(payload))))
        return kind

    def is_closed(self):
        """Reads until the server closes the connection."""
        try:
            while True:
                self.read()
        except (EOFError, ConnectionError):
            return True


class Federate(Session):
    """Has a method for each name of CALLS, which returns the result."""

    def start(self, name, *arguments):
        number = CALLS.get(name, name)
        self.write(CALL, field(number, arguments))
        return self.number, number

    def result(self, started):
        while not self.responses:
            self.read()
        request, number, fields = self.responses.popleft()
        assert request == started[0] and number in (1, started[1] + 1)
        if number == 1:
            raise Refused(b": ".join(items_of(fields)).decode())
        return unpack(fields).get(1)

    def __getattr__(self, name):
        if name not in CALLS:
            raise AttributeError(name)
        return lambda *arguments: self.result(self.start(name, *arguments))

    def evoke(self):
        """The next callback's name and fields."""
        while not self.callbacks:
            self.read()
        number, kind, fields = self.callbacks.popleft()
        self.write(CALLBACK_RESPONSE, struct.pack(">I", number) + pack(()))
        return CALLBACKS.get(kind, kind), unpack(fields)

    def expect(self, name):
        found, fields = self.evoke()
        assert found == name
        return fields

    def until(self, name):
        seen = [self.evoke()]
        while seen[-1][0] != name:
            seen.append(self.evoke())
        return seen

    def keep_time(self, lookahead):
        self.regulate(moment(lookahead))
        self.expect("regulating")
        self.constrain()
        self.expect("constrained")

    def is_quiet(self):
        """Whether no callback has come after two round trips."""
        self.federate_name(self.handle)
        self.federate_name(self.handle)
        return not self.callbacks

    def enter(self, name, federation):
        self.connect()
        self.handle = unpack(self.join(name, "test", federation, ()))[1]
        return self

    def leave(self):
        self.resign(4)
        self.disconnect()
        self.write(TERMINATE)
        while self.read() != TERMINATED:
            pass
        self.socket.close()
