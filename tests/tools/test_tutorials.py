"""Follows each tutorial, block by block.

console    The lines after `$ ` are run, and each must print what follows it; `...` stands for anything.
diff       Each hunk must fit exactly one place in its file.
c FILE     It is written to that file.
c          It must be in the project's source.
"""

import re

import pytest
from shell import SOURCE, run


def run_commands(block, folder):
    """Returns the folder that they end in."""
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
        if command.startswith("cd "):
            folder /= command[3:]
            continue
        output = run(command, folder, status=int("fedwarp: " in shown))
        lines = [re.escape(line).replace(r"\.\.\.", ".*") for line in shown.splitlines() if line != "..."]
        assert re.search(r"(?m)^" + r"$(?:\n.*)*?\n".join(lines) + "$", output) or not lines, output
    return folder


def apply_diff(block, folder):
    for name, hunks in re.findall(r"(?m)^--- (.*)\n((?:(?!--- ).*\n)*)", block):
        text = (folder / name).read_text()
        for hunk in hunks.split("@@\n")[1:]:
            old, new = ("".join(line[1:] for line in hunk.splitlines(True) if line[0] != sign) for sign in "+-")
            assert text.count(old) == 1, hunk
            text = text.replace(old, new)
        (folder / name).write_text(text)


@pytest.mark.parametrize("page, made", [("first-model.md", "paper/speed-up.pdf"),
                                        ("first-federate.md", "study/runs.csv")])
def test_the_tutorial_works_as_written(tmp_path, page, made):
    folder = tmp_path
    blocks = re.findall(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```", (SOURCE / "docs" / "guide" / page).read_text())
    for kind, name, block in blocks:
        if kind == "console":
            folder = run_commands(block, folder)
        elif kind == "diff":
            apply_diff(block, folder)
        elif name:
            (folder / name).write_text(block)
        else:
            assert any(block in path.read_text() for path in folder.glob("*.c")), block
    assert (folder / made).exists()
