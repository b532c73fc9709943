"""The client's own chat samples, unchanged."""

import pytest

from programs import CLIENT, JAVA, built, class_path

JAVA_SAMPLES = {2010: "se.pitch.oss.chat1516e.Chat", 2025: "se.pitch.oss.chat1516_4.Chat"}


def sample(start, language, edition, address):
    if language == "java":
        command = [*JAVA, "-cp", class_path(), JAVA_SAMPLES[edition]]
    else:
        command = [path for path in built("chat-cpp-*") if path.is_file() and not path.suffix
                   and ("1516e" in path.name) == (edition == 2010)][:1]
    return start(*command, address, folder=CLIENT / language / ("sample_evolved" if edition == 2010 else "sample"))


def leave(program):
    program.type(".")
    assert not [line for line in program.finish() if "xception" in line]


@pytest.mark.parametrize("edition", [2010, 2025])
@pytest.mark.parametrize("first, second", [("java", "cpp"), ("cpp", "java")])
def test_two_people_chat(edition, first, second, address, start):
    anna = sample(start, first, edition, address)
    anna.type("Anna")
    anna.expect("Type messages")
    bert = sample(start, second, edition, address)
    bert.type("Anna")
    bert.expect("already taken")
    bert.type("Bert")
    anna.expect("Bert has joined")
    anna.type("Hello")
    bert.expect("Anna: Hello")
    bert.type("Good day")
    anna.expect("Bert: Good day")
    if edition == 2025:
        anna.type("Bert: Between us")
        bert.expect("Private message from Anna: Between us")
    leave(bert)
    if (first, edition) != ("cpp", 2010):  # that sample's removeObjectInstance overrides nothing
        anna.expect("Bert has left")
    leave(anna)
