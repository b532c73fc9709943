import json
import shutil
import signal
import statistics

import pytest
from shell import BUILD, SOURCE, rows_of, run, start, wait_until


def summary(folder, measure):
    return [row for row in rows_of(folder / "study" / "summary.csv") if row["measure"] == measure]


def runs(folder, column):
    return [row[column] for row in rows_of(folder / "study" / "runs.csv")]


def test_speedup_is_against_the_sequential_run(tmp_path):
    output = run("fedwarp scale phold --lps 64 --ranks 2,1 --end 20 --repeats 2", tmp_path)
    assert "Speed-up is against the sequential run. All runs of one seed and size agree." in output
    assert runs(tmp_path, "ranks") == ["1", "2", "1", "2"] and runs(tmp_path, "agrees") == ["True"] * 4
    seconds = list(map(float, runs(tmp_path, "run_seconds")))
    alone, both = summary(tmp_path, "speedup")
    assert float(alone["mean"]) == 1 and both["baseline_ranks"] == "1"
    assert float(both["mean"]) == pytest.approx(sum(seconds[::2]) / sum(seconds[1::2]))
    assert float(both["low"]) < float(both["mean"]) < float(both["high"])
    assert float(summary(tmp_path, "efficiency")[1]["mean"]) == pytest.approx(float(both["mean"]) / 2)
    assert [row["n"] for row in summary(tmp_path, "result.events")] == ["1", "1"]


def test_a_weak_study_starts_from_the_smallest_that_fits(tmp_path):
    output = run("fedwarp scale specimen --flaw needs-ranks --ranks 1,2,3 --weak lps=5 --repeats 1", tmp_path, status=1)
    assert "against 2 ranks, the fewest that completed" in output and "1 of 3 runs failed" in output
    assert runs(tmp_path, "status") == ["failed", "completed", "completed"]
    assert runs(tmp_path, "committed_events") == ["", "10", "15"]
    rates = [float(rate) for rate in runs(tmp_path, "events_per_second")[1:]]
    assert float(summary(tmp_path, "efficiency")[1]["mean"]) == pytest.approx(rates[1] / 3 / (rates[0] / 2))


def test_replications_are_the_runs_of_those_seeds(tmp_path):
    run("fedwarp scale specimen --sweep level=-5,5 --replications 5 --seed 7 --jobs 3", tmp_path)
    values = [json.loads(run(f"fedwarp run specimen --level 5 --seed {seed} --quiet --output /dev/null --json -",
                             tmp_path))["results"]["value"] for seed in range(7, 12)]
    row = summary(tmp_path, "result.value")[1]
    assert (row["option.level"], row["n"]) == ("5", "5") and runs(tmp_path, "option.level")[0] == "-5"
    assert float(row["high"]) == pytest.approx(statistics.mean(values) + 2.776445 * statistics.stdev(values) / 5 ** 0.5)
    assert float(summary(tmp_path, "result.spread.mean")[1]["mean"]) == pytest.approx(statistics.mean(values))
    assert "LP 3 is done" in (tmp_path / "study" / runs(tmp_path, "folder")[0] / "output.txt").read_text()


def test_a_runs_memory_is_not_that_of_what_started_it(tmp_path):
    line = "fedwarp run specimen --quiet --output /dev/null --json -"
    large = json.loads(run(f"ballast=$(printf '%60000000s'); exec {line}", tmp_path))
    assert large["peak_memory_bytes"] < 1.2 * json.loads(run(line, tmp_path))["peak_memory_bytes"]


def test_failed_runs_are_shown_and_the_others_kept(tmp_path):
    output = run("fedwarp scale specimen --sweep flaw=fail,none,typo,hang --timeout 2 --name '=1+1'", tmp_path, 1)
    assert "3 of 4 runs failed" in output
    assert runs(tmp_path, "status") == ["failed", "completed", "failed", "failed"]
    for reason, part in zip(runs(tmp_path, "reason"), ["=1+1", "", "'--flaw: 'typo'", "timeout"]):
        assert part in reason
    assert [row["failed"] for row in summary(tmp_path, "run_seconds")] == ["1", "0", "1", "1"]
    assert "still to do" not in run("fedwarp scale", tmp_path, status=1)
    assert "4 runs, 3 still to do" in run("touch gate; fedwarp scale --retry", tmp_path, status=1)
    assert runs(tmp_path, "status")[3] == "completed"


def test_runs_that_disagree_are_named(tmp_path):
    output = run("fedwarp scale specimen --flaw unsteady --sweep mode=optimistic,sequential", tmp_path, status=1)
    assert "Runs of one seed disagree: mode=optimistic" in output
    assert runs(tmp_path, "agrees") == ["False", "False"]


def test_an_interrupted_study_continues(tmp_path):
    line = "exec fedwarp scale specimen --sweep flaw=none,hang,unsteady --jobs 1"
    study = start(line, tmp_path)
    wait_until(lambda: list(tmp_path.glob("study/runs/flaw=hang*/output.txt")))
    assert "another `fedwarp scale` is at work" in run(line, tmp_path, status=1)
    study.send_signal(signal.SIGINT)
    assert "2 of 3 runs have not finished" in study.communicate(timeout=60)[0] and study.returncode == 1
    assert runs(tmp_path, "status") == ["completed", "interrupted", "waiting"]
    first = runs(tmp_path, "run_seconds")[0]

    assert "3 runs, 2 still to do" in run("touch gate; cd /; fedwarp scale --out $OLDPWD/study", tmp_path)
    assert "4 runs, 1 still to do" in run("fedwarp scale --sweep flaw=none,hang,unsteady,fail", tmp_path, status=1)
    assert runs(tmp_path, "run_seconds")[0] == first


def test_a_changed_model_is_not_mixed_with_the_old(tmp_path):
    shutil.copy(BUILD / "examples" / "queues.so", tmp_path / "my queues.so")
    (tmp_path / "size-1.yaml").write_text("end: 5\r\nlps:\r\n  - {plugin: my queues.so, type: source}\r\n")
    line = "fedwarp scale 'size-{size}.yaml' --sweep size=1 --trace '{folder}/trace'"
    run(f"{line} && test -s study/runs/*/trace", tmp_path)
    assert "is a study of" in run(f"{line} --end 6", tmp_path, status=1)
    assert "my queues.so has changed" in run(f"echo >>'my queues.so'; {line}", tmp_path, status=1)


def test_a_launcher_of_another_mpi_is_noticed(tmp_path):
    line = "fedwarp scale specimen --ranks 2"
    assert "it ran on 1 rank, not 2" in run(f"{line} --launcher 'env RANKS={{ranks}}'", tmp_path, status=1)
    assert "cannot find the launcher" in run(f"{line} --launcher no-such-launcher", tmp_path, status=1)
    run(line, tmp_path)


def test_values_stay_text(tmp_path):
    values = ["=1+1", "a,b", "../$(touch x)", "é" * 200]
    run("""fedwarp scale specimen --sweep 'name==1+1, "a,b",../$(touch x),%s'""" % values[3], tmp_path)
    assert runs(tmp_path, "option.name") == ["'=1+1", *values[1:]]
    assert {json.loads(path.read_text())["parameters"]["name"]
            for path in tmp_path.glob("study/runs/*/record.json")} == set(values)


@pytest.mark.parametrize("words, message", [
    ("", "name a model"), ("nothing", "no plug-in named"), ("phold --rank 2", "unknown option --rank"),
    ("phold --ranks 1,0", "'0' is not a whole number"), ("phold --sweep lps", "not NAME=VALUE"),
    ("phold --sweep lps=1 --weak lps=2", "varied twice"), ("phold --json x", "--json cannot be passed on"),
    ("phold --trace t", "would write to one place"), ("phold --replications 1e9", "a study may have 100,000")])
def test_wrong_usage_writes_nothing(tmp_path, words, message):
    assert message in run(f"fedwarp scale {words}", tmp_path, status=2)
    assert not list(tmp_path.iterdir())


def test_another_folder_is_left_alone(tmp_path):
    assert "is not a study" in run("mkdir -p study/runs; fedwarp scale specimen", tmp_path, status=1)
    assert "needs Python" in run("fedwarp scale specimen", tmp_path, status=1, FEDWARP_PYTHON="no-such-python")


def test_a_scenarios_items_can_be_varied(tmp_path):
    def digest(words):
        return json.loads(run(f"fedwarp run {words} --quiet --output /dev/null --json -", tmp_path))["digest"]

    text = f"fom: {SOURCE}/models/airspace/airspace.xml\nend: 5\nfederates: {{plugin: airspace, type: aircraft, %s}}\n"
    (tmp_path / "a.yaml").write_text(text % "count: 9, parameters: {speed: 5}")
    (tmp_path / "b.yaml").write_text(text % "count: 3, parameters: {speed: 7}")
    run("fedwarp scale a.yaml --ranks 1 --weak aircraft.count=3 --sweep aircraft.speed=7", tmp_path)
    assert runs(tmp_path, "digest") == [digest("b.yaml")] != [digest("a.yaml")]
    for words, message in [("--plane.count 1", "is for no item"), ("--aircraft.sped 1", "did you mean 'speed'"),
                           ("--aircraft.count x", "--aircraft.count: 'x'")]:
        assert message in run(f"fedwarp run a.yaml {words}", tmp_path, status=1)
