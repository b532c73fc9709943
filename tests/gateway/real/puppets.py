"""Drives the federates of puppet.cpp and Puppet.java, which speak in lines of words with tabs between.

    FEDERATE SERVICE ARGUMENT...    a call; arguments at the end may be left out
    * CALLBACK KEY=VALUE...         a callback that the call evoked; the key follows from the value's type
    = RESULT                        the call's end, or
    ! EXCEPTION MESSAGE

A handle is #N, bytes are hexadecimal, a set is A,B, a map is A:BYTES,B:BYTES, and attributes with regions are SET/SET.
"""

import itertools
import re
import time

from programs import PATIENCE

numbers = itertools.count()


class Refused(Exception):
    pass


class Federate:
    """Its methods are the services. Handles go by their names, and lists, dicts and tuples are sets, maps and pairs."""

    def __init__(self, puppet, edition, address, *password):
        self.puppet, self.edition, self.number = puppet, edition, next(numbers)
        self.tokens = {}
        self.names = {}
        self.heard = []
        self.connect(address, *password)

    def word(self, value):
        if isinstance(value, bytes):
            return value.hex()
        if isinstance(value, dict):
            return self.word([f"{self.word(key)}:{data.hex()}" for key, data in value.items()])
        if isinstance(value, (list, tuple)):
            return ("," if isinstance(value, list) else "/").join(map(self.word, value))
        return self.tokens.get(value, str(value))

    def name(self, token, name):
        self.tokens[name], self.names[token] = token, name

    def hear(self, callback, *words):
        fields = {}
        for key, value in (word.split("=", 1) for word in words):
            fields.setdefault(key, []).append(value)
        if callback == "discoverObjectInstance":
            self.name(fields["instance"][0], fields["text"][0])
        event = {"callback": callback}
        for key, values in fields.items():
            values = [self.value(key, re.sub(r"#\d+", lambda it: self.names.get(it[0], it[0]), v)) for v in values]
            event[key] = values[0] if len(values) == 1 else values
        self.heard.append(event)

    @staticmethod
    def value(key, text):
        members = [member for member in text.split(",") if member]
        if key == "values":
            return {name: bytes.fromhex(data) for name, data in (member.split(":") for member in members)}
        if key in ("attributes", "federates"):
            return sorted(members)
        return {"time": float, "tag": bytes.fromhex}.get(key, str)(text)

    def call(self, service, *words):
        self.puppet.type("\t".join([str(self.number), service, *words]))
        while True:
            sign, *rest = self.puppet.expect(r"^[*=!]\t.*")[0].split("\t")
            if sign == "=":
                return rest[0]
            if sign == "!":
                raise Refused(f"{service}: " + ": ".join(rest))
            self.hear(*rest)

    def __getattr__(self, service):
        return lambda *arguments: self.call(service, *map(self.word, arguments))

    def look_up(self, kind, name, *members):
        """`kind` is ObjectClass, InteractionClass, Dimension or Federate."""
        self.name(self.call(f"get{kind}Handle", name), name)
        service = "getAttributeHandle" if kind == "ObjectClass" else "getParameterHandle"
        for member in members:
            self.name(self.call(service, self.tokens[name], member), member)

    def until(self, callback):
        """Evokes until that callback has come, and takes all that was heard up to it."""
        deadline = time.monotonic() + PATIENCE
        while callback not in (names := [event["callback"] for event in self.heard]):
            assert time.monotonic() < deadline, f"no {callback} after {self.heard}"
            self.evokeCallback(0.2)
        count = names.index(callback) + 1
        taken, self.heard = self.heard[:count], self.heard[count:]
        return taken

    def expect(self, callback, **fields):
        """The next callback must be this one, with at least these fields."""
        events = self.until(callback)
        assert [{key: event.get(key) for key in fields} for event in events] == [fields], events
        return events[0]

    def expect_nothing(self):
        self.evokeCallback(0.1)
        assert self.heard == []

    def register(self, name, kind):
        self.call("reserveObjectInstanceName", name)
        self.expect("objectInstanceNameReservationSucceeded", text=name)
        self.name(self.call("registerObjectInstance", self.tokens[kind], name), name)

    def regulate(self, lookahead):
        self.enableTimeRegulation(lookahead)
        self.expect("timeRegulationEnabled")

    def constrain(self):
        self.enableTimeConstrained()
        self.expect("timeConstrainedEnabled")

    def region(self, **ranges):
        region = self.createRegion(list(ranges))
        self.move(region, **ranges)
        return region

    def move(self, region, **ranges):
        for dimension, bounds in ranges.items():
            self.setRangeBounds(region, dimension, bounds)
        self.commitRegionModifications([region])

    def ask_for_scope_advisories(self):
        if self.edition == 2010:
            self.enableAttributeScopeAdvisorySwitch()
        else:
            self.setAttributeScopeAdvisorySwitch("true")

    def leave(self):
        self.resignFederationExecution("CANCEL_THEN_DELETE_THEN_DIVEST")
        self.disconnect()
