"""tests/install builds and runs the projects."""

import pytest
from shell import run


def test_a_project_is_named_after_its_folder(tmp_path):
    output = run("fedwarp new 'my work/air-2/' --kind federate", tmp_path)
    assert "cmake -S 'my work/air-2/'" in output
    files = {path.name: path.read_text() for path in (tmp_path / "my work" / "air-2").iterdir()}
    assert set(files) == {".gitignore", "CMakeLists.txt", "README.md", "air-2.c", "air-2.xml", "air-2.yaml",
                          "federation.c"}
    assert not any("@" in text for text in files.values())
    assert "0 errors, 0 warnings" in run("fedwarp fom check my*/air-2/air-2.xml", tmp_path)


def test_nothing_is_overwritten(tmp_path):
    run("mkdir -p mine/.git && cd mine && fedwarp new . && echo precious >mine.c", tmp_path)
    assert "is not empty" in run("fedwarp new mine", tmp_path, status=1)
    assert "cannot make the folder" in run("fedwarp new mine/mine.c/inner", tmp_path, status=1)
    assert (tmp_path / "mine" / "mine.c").read_text() == "precious\n"


@pytest.mark.parametrize("words, message", [
    ("", "name one project"), ("a b", "name one project"), ("a --kind fed", "'fed' is not one of"),
    ("a --kind", "--kind"), ("2fast", "cannot name"), ("'a;b'", "cannot name"), ("naïve", "cannot name"),
    ("test", "uses that name"), ("federation --kind federate", "uses that name")])
def test_wrong_usage_writes_nothing(tmp_path, words, message):
    assert message in run(f"fedwarp new {words}", tmp_path, status=2)
    assert not list(tmp_path.iterdir())
