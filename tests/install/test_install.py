"""What a user gets from the Debian package, and from a clone that is built, installed, moved and deleted."""

import json
import re
import shutil
import tarfile

import pytest
from shell import BUILD, ENVIRONMENT, SOURCE, run

needs_git = pytest.mark.skipif(not (SOURCE / ".git").exists(), reason="this is not a git checkout")


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    if not shutil.which("dpkg-deb"):
        pytest.skip("this system has no dpkg")
    folder = tmp_path_factory.mktemp("package")
    run(f"cpack --config '{BUILD}/CPackConfig.cmake' -B made -D CPACK_DEBIAN_COMPRESSION_TYPE=none\n"
        "dpkg-deb --extract made/fedwarp_*.deb root", folder)
    assert "libglib" in run("dpkg-deb --field made/*.deb Depends", folder)
    return folder / "root" / "usr"


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """This is the suite's one further build, so it is not optimised."""
    folder = tmp_path_factory.mktemp("clone")
    run(f"git clone --quiet --depth 1 'file://{SOURCE}' 'a checkout'\n"
        "cmake -S 'a checkout' -B 'a checkout/build' -G Ninja -DCMAKE_BUILD_TYPE=None\n"
        "cmake --build 'a checkout/build'\n"
        "cmake --install 'a checkout/build' --prefix \"$PWD/first\"\n"
        "rm -rf 'a checkout' && mv first 'a prefix'", folder)
    return folder / "a prefix"


@pytest.fixture(params=["package", pytest.param("clone", marks=needs_git)])
def prefix(request):
    return request.getfixturevalue(request.param)


def only(prefix):
    return {"PATH": f"{prefix}/bin:{ENVIRONMENT['PATH'].partition(':')[2]}", "FEDWARP_PATH": ""}


def test_the_demo_runs(prefix, tmp_path):
    first, second = re.findall(r"digest +(\w{16})", run(f"'{SOURCE}/scripts/demo' fedwarp", tmp_path, **only(prefix)))
    assert first == second


@pytest.mark.parametrize("kind", ["model", "federate", "loop-federate"])
def test_a_new_project_runs_on_two_ranks(prefix, tmp_path, kind):
    target = "mine/build/mine.so" if kind == "model" else "mine/mine.yaml"
    output = run(f"fedwarp new mine --kind {kind}\n"
                 "cmake -S mine -B mine/build && cmake --build mine/build && ctest --test-dir mine/build -V\n"
                 f"fedwarp run {target} --end 5 --json -", tmp_path, **only(prefix))
    assert re.search(r"mine.so ran to time 50: \d+ LPs on 2 ranks", output) and "100% tests passed" in output
    assert f"fedwarp_DIR:PATH={prefix}/" in (tmp_path / "mine" / "build" / "CMakeCache.txt").read_text()
    assert json.loads(re.search(r"(?ms)^\{.*^\}", output)[0])["committed_events"] > 1000


def test_nothing_points_into_the_checkout(package):
    assert not [path for path in package.rglob("*") if path.is_symlink() and package not in path.resolve().parents]
    assert not run(f"grep -rIlF -e '{SOURCE}/' -e '{BUILD}/' . || true", package)
    assert str(BUILD) not in run("ldd bin/fedwarp $(find . -name '*.so')", package)


def test_the_tools_work(package, tmp_path):
    run("fedwarp scale phold --end 1 --ranks 1 && fedwarp report study", tmp_path, **only(package))
    assert "A study of phold" in (tmp_path / "study" / "report.html").read_text()


def test_the_library_is_versioned_and_exports_just_what_the_headers_declare(package):
    library, = package.rglob("libfedwarp.so")
    assert re.search(r"SONAME +libfedwarp\.so\.\d", run(f"objdump -p '{library}'", package))
    exported = set(run(f"nm -D --defined-only --format=just-symbols '{library}'", package).split())
    headers = "".join(path.read_text() for path in package.glob("include/fedwarp/*.h"))
    assert exported == set(re.findall(r"(?m)^FW_API [^;(]*?(\w+)[(;\[]", headers))


def test_pkg_config_builds_a_plugin(package, tmp_path):
    shutil.copy(package / "share" / "doc" / "fedwarp" / "examples" / "ring.c", tmp_path)
    output = run("cc -shared -fPIC $(pkg-config --cflags fedwarp) ring.c -o ring.so -Wl,--no-undefined "
                 "$(pkg-config --libs fedwarp) && fedwarp run ./ring.so", tmp_path, **only(package),
                 PKG_CONFIG_PATH=str(next(package.rglob("pkgconfig"))))
    assert "is visitor 400" in output


@pytest.mark.parametrize("compiler", ["mpicc -x c -std=c11", "mpicxx -x c++ -std=c++17"])
def test_each_header_compiles_alone(package, compiler):
    options = "-DOMPI_SKIP_MPICXX -Wall -Wextra -Wpedantic -fsyntax-only -Iinclude"
    assert not run(f"{compiler} {options} include/fedwarp/*.h", package)


def test_the_man_page_has_every_command_and_its_options(package):
    page = (package / "share" / "man" / "man1" / "fedwarp.1").read_text().replace("\\-", "-")
    commands = re.findall(r"(?m)^  (\w+) ", run("bin/fedwarp --help", package))
    assert re.findall(r"(?m)^\.SS fedwarp (\w+)", page) == commands
    assert ".B --memory-limit SIZE\n" in page and ".B --sweep " in page


@needs_git
def test_the_source_archive_has_the_source_and_no_build(tmp_path):
    run(f"cpack --config '{BUILD}/CPackSourceConfig.cmake' -B .", tmp_path)
    with tarfile.open(*tmp_path.glob("fedwarp-*.tar.gz")) as archive:
        names = {member.name.partition("/")[2] for member in archive if member.isfile()}
    assert names == {name for name in run("git ls-files --cached --others --exclude-standard", SOURCE).splitlines()
                     if (SOURCE / name).exists()}
