"""Noticing that a study's model has changed, so that old runs do not pass for new ones."""

import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

LARGEST_SCENARIO = 16 << 20
SCENARIOS = (".yaml", ".yml")
MODELS = (*SCENARIOS, ".so", ".xml", ".fed", ".omt")  # any other file could be one that the runs write


def files_named(word: str, folder: Path, plugin_folders: list[Path]) -> Iterator[Path]:
    """The file that the word names, and if that is a scenario, those that its words name."""
    for path in (folder / word, *(plugins / f"{word}.so" for plugins in plugin_folders)):
        if path.suffix.lower() not in MODELS or not os.path.isfile(path):
            continue
        yield path
        if path.suffix.lower() in SCENARIOS and path.stat().st_size <= LARGEST_SCENARIO:
            text = re.sub(r"(?m)(^|\s)#.*", "", path.read_text("utf-8", "ignore").replace("\0", ""))
            tables = (path.parent / name.strip() for name in re.findall(r"""(?i)\brows:\s*["']?([^"',}\n]+)""", text))
            yield from filter(os.path.isfile, tables)
            for inner in {part.strip() for part in re.split(r"""[][{},"'\n]|:\s|-\s""", text)}:
                if not inner.lower().endswith(SCENARIOS):
                    yield from files_named(inner, path.parent, plugin_folders)


def checksum(path: Path) -> str:
    summed = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            summed.update(block)
    return summed.hexdigest()


def fingerprints(words: set[str], folder: Path) -> dict[str, str]:
    plugin_folders = [folder / part for part in os.environ.get("FEDWARP_PATH", "").split(":") if part]
    values = {word.partition("=")[2] if word.startswith("--") else word for word in words}
    paths = {path for value in values for path in files_named(value, folder, plugin_folders)}
    return {os.path.relpath(path, folder): checksum(path) for path in sorted(paths)}
