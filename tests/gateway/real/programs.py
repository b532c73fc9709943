"""The programs that these tests run: servers, and our federates on a client that was built elsewhere."""

import functools
import hashlib
import os
import queue
import re
import subprocess
import threading
from pathlib import Path

from shell import BUILD, ENVIRONMENT

HERE = Path(__file__).resolve().parent
CLIENT = Path(os.environ.get("FEDPRO_CLIENT", "")).resolve()
FOM = HERE / "works.xml"
PATIENCE = 60  # seconds
JAVA = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]


class Program:
    """A process whose output is read as it comes."""

    def __init__(self, command, folder):
        # The variables could send a client to some other server.
        variables = {name: value for name, value in ENVIRONMENT.items() if not name.startswith("FEDPRO_CLIENT_")}
        self.process = subprocess.Popen([str(word) for word in command], cwd=folder, env=variables, encoding="utf-8",
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.lines = []
        self.unread = queue.SimpleQueue()
        self.reader = threading.Thread(target=self.read, daemon=True)
        self.reader.start()

    def read(self):
        for line in self.process.stdout:
            self.lines.append(line.rstrip("\n"))
            self.unread.put(self.lines[-1])
        self.unread.put(None)

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def expect(self, pattern):
        """Reads on to a line that has the pattern."""
        while (line := self.unread.get(timeout=PATIENCE)) is not None:
            if match := re.search(pattern, line):
                return match
        raise AssertionError(f"it ended without {pattern!r}:\n" + "\n".join(self.lines[-20:]))

    def finish(self):
        self.process.stdin.close()
        status = self.process.wait(PATIENCE)
        self.reader.join()
        assert status == 0, "\n".join(self.lines[-20:])
        return self.lines

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(10)
        finally:
            self.process.kill()


def address_of(server):
    return server.expect(r"127\.0\.0\.1:\d+")[0]


def built(pattern):
    found = sorted(CLIENT.rglob(pattern))
    assert found, f"{CLIENT} has no {pattern}: has the client been built?"
    return found


def class_path():
    return ":".join(map(str, built("*.jar")))


def output_folder(name, edition, pattern):
    """It differs whenever the sources do, so what is in it need not be compiled again."""
    digest = hashlib.sha256(bytes(CLIENT) + b"".join(path.read_bytes() for path in sorted(HERE.glob(pattern))))
    folder = BUILD / "tests" / "gateway" / "real" / f"{name}-{edition}-{digest.hexdigest()[:12]}"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def java_federate(name, edition):
    folder = output_folder(name, edition, f"{name}.java")
    if not (folder / f"{name}.class").exists():
        source = (HERE / f"{name}.java").read_text()
        (folder / f"{name}.java").write_text(source if edition == 2010 else source.replace("rti1516e", "rti1516_2025"))
        subprocess.run(["javac", "-cp", class_path(), f"{name}.java"], cwd=folder, check=True)
    return [*JAVA, "-cp", f"{folder}:{class_path()}", name]


def cpp_federate(name, edition):
    program = output_folder(name, edition, "*.[ch]*") / name
    if not program.exists():
        library = built("librti1516e*.so" if edition == 2010 else "librti1516_2025*.so")[0]
        subprocess.run(["c++", "-std=c++14", "-Wall", "-Werror", "-Wno-deprecated-declarations", f"-DEDITION={edition}",
                        "-isystem", CLIENT / "cpp" / "api" / f"HLA_1516-{edition}", HERE / f"{name}.cpp", library,
                        f"-Wl,-rpath,{library.parent}", "-pthread", "-o", program], check=True)
    return [program]


@functools.cache
def federate_command(name, client):
    """`client` is a language and an edition, as in java-2010."""
    language, edition = client.split("-")
    return java_federate(name.title(), int(edition)) if language == "java" else cpp_federate(name, int(edition))
