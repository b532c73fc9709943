"""Running commands as a user does, with the built fedwarp first on the path."""

import csv
import os
import subprocess
import time
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FEDWARP_BUILD", SOURCE / "build"))
ENVIRONMENT = {
    **os.environ,
    "PATH": f"{BUILD / 'bin'}:{os.environ['PATH']}",
    "FEDWARP_PATH": str(BUILD / "tests" / "tools"),
    "OMPI_MCA_mca_base_env_list": "ASAN_OPTIONS=detect_leaks=0",  # Open MPI keeps some memory until exit
    "OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1", "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",  # or each failed job waits a second or two
    "OMPI_MCA_pml": "ob1",  # or each job first looks for fast networks
    "MPIEXEC_TIMEOUT": "100",
    "LC_ALL": "C.UTF-8",
}


def start(line, folder, **variables):
    return subprocess.Popen(["bash", "-ec", line], cwd=folder, env={**ENVIRONMENT, **variables}, text=True,
                            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def run(line, folder, status=0, **variables):
    """Asserts the exit status, and returns the output with the errors."""
    process = start(line, folder, **variables)
    output = process.communicate(timeout=800)[0]
    assert process.returncode == status, output
    assert "Traceback" not in output
    return output


def wait_until(is_so):
    deadline = time.monotonic() + 100
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def rows_of(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))
