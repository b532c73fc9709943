"""Job arrays, against the stand-ins in slurm/."""

import pytest
from shell import ENVIRONMENT, SOURCE, rows_of, run


@pytest.fixture
def cluster(tmp_path):
    (tmp_path / "queue").mkdir()
    return {"PATH": f"{SOURCE}/tests/tools/slurm:{ENVIRONMENT['PATH']}", "QUEUE": str(tmp_path / "queue")}


def test_each_size_is_one_array(tmp_path, cluster):
    output = run("fedwarp scale specimen --out \"it's \\$HOME\" --ranks 1,2 --repeats 1 --sweep flaw=none,fail "
                 "--sbatch --time=5 --jobs 4", tmp_path, status=1, **cluster)
    assert "Slurm job 2: 2 runs on 2 ranks" in output
    for ranks, options in enumerate((tmp_path / "submitted").read_text().splitlines(), 1):
        assert {f"--ntasks={ranks}", "--array=0-1%4", "--time=5"} <= set(options.split())
    assert [(row["status"], row["agrees"]) for row in rows_of(tmp_path / "it's $HOME" / "runs.csv")] == [
        ("completed", "True"), ("completed", "True"), ("failed", ""), ("failed", "")]


def test_queued_runs_are_not_submitted_twice_and_lost_ones_are(tmp_path, cluster):
    def submissions():
        return len((tmp_path / "submitted").read_text().splitlines())

    assert "scancel" in run("fedwarp scale specimen --seeds 2 --slurm --no-wait", tmp_path, HELD="1", **cluster)
    assert "has jobs in the queue" in run("fedwarp scale --no-wait", tmp_path, HELD="1", **cluster)
    assert submissions() == 1
    run("rm queue/*; fedwarp scale", tmp_path, **cluster)
    assert submissions() == 2


def test_a_large_study_is_cut_into_arrays_that_slurm_allows(tmp_path, cluster):
    output = run("fedwarp scale specimen --replications 2001 --slurm --dry-run", tmp_path, **cluster)
    assert [word for word in output.split() if word.startswith("--array")] == [*["--array=0-999"] * 2, "--array=0-0"]
    assert not (tmp_path / "study").exists()


def test_a_refusal_is_passed_on(tmp_path, cluster):
    output = run("fedwarp scale specimen --sbatch='--partition=none'", tmp_path, status=1, **cluster)
    assert "fedwarp: sbatch failed: sbatch: error: invalid partition" in output


@pytest.mark.parametrize("step", ["SLURM_STEP_NUM_TASKS=1 PMIX_RANK=0", "SLURM_STEP_NUM_TASKS=4 SLURM_PTY_PORT=1"])
def test_a_shell_that_srun_started_is_no_mpi_job(tmp_path, step):
    """With a component that does not exist, MPI could not start."""
    assert "1 rank" in run(f"SLURM_STEP_ID=0 {step} OMPI_MCA_pml=none fedwarp run specimen", tmp_path)
