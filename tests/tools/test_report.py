import base64
import json
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from shell import run

from fedwarp_tools import losses, result_charts, run_charts
from fedwarp_tools.diagnosis import diagnose
from fedwarp_tools.drawing import Figure


class Read(HTMLParser):
    """A page's tags, its text, and the text of each figure, which must be well-formed and in the page."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self.figures = set(), "", {}
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        attributes = dict(attributes)
        assert "href" not in attributes
        if "src" in attributes:
            image = base64.b64decode(attributes["src"].removeprefix("data:image/svg+xml;base64,"), validate=True)
            self.figures[attributes["alt"]] = " ".join(ElementTree.fromstring(image).itertext())

    def handle_data(self, data):
        self.text += data + " "

    def figure(self, start):
        return next(text for caption, text in self.figures.items() if caption.startswith(start))


@pytest.fixture(scope="module")
def parallel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parallel")
    run("mpirun -n 2 fedwarp run phold --lps 64 --population 2 --remote 0.5 --lookahead 0 --end 2000 "
        "--balance off --json run.json", folder)
    return folder / "run.json"


@pytest.fixture
def record(parallel):
    return json.loads(parallel.read_text())


def test_a_run_gets_its_page_and_figures(parallel, record):
    output = run("fedwarp report run.json --figures paper --format pdf", parallel.parent)
    page = Read(parallel.with_suffix(".html"))
    assert f"{record['main_loss_share']:.0%} of the ranks' time" in output.splitlines()[0] in page.text
    assert page.text.index("What to try") < page.text.index(record["digest"])
    assert "a straggler" in page.figure("Rollbacks by cause")
    files = {path.stem: path.read_bytes() for path in (parallel.parent / "paper").iterdir()}
    assert set(files) == {"gvt", "time-by-rank", "rollbacks-by-cause", "rollbacks-by-type", "traffic", "memory"}
    assert all(file.startswith(b"%PDF") and b"/Type3" not in file for file in files.values())


def test_a_study_shows_its_failures_and_keeps_users_text(tmp_path):
    name = r"<script>$\frac$&é日"
    run(f"fedwarp scale specimen --name '{name}\a' --ranks 1,2 --repeats 1 --sweep lps=0,4", tmp_path, status=1)
    assert run("fedwarp report study", tmp_path).startswith("2 of 4 runs failed.")
    page = Read(tmp_path / "study" / "report.html")
    assert "script" not in page.tags and name in page.text and name in page.figure("The distribution")
    assert "lps=0,ranks=2,repeat=1 failed --lps: '0' is too small" in page.text
    assert "against the sequential run" in page.text and "ideal" in page.figure("Speed-up")


@pytest.mark.parametrize("words", ["--flaw fail --name why", "--memory-limit 1K"])
def test_a_failed_run_opens_with_its_reason(tmp_path, words):
    run(f"fedwarp run specimen {words} --json run.json", tmp_path, status=1)
    assert run("fedwarp report run.json", tmp_path).startswith("The run failed.")
    page = Read(tmp_path / "run.html")
    assert " ".join(json.loads((tmp_path / "run.json").read_text())["reason"].split()) in page.text


def test_airspace_has_its_tracks_on_a_map(tmp_path):
    run("fedwarp run airspace --federates 50 --end 20 --json air.json && fedwarp report air.json", tmp_path)
    assert "50°N" in Read(tmp_path / "air.html").figure("tracks")


def spent_on(record, use):
    return {**record, **{each.figure: 0 for each in losses.USES}, losses.COMMITTED.figure: 40, use.figure: 60}


@pytest.mark.parametrize("use", losses.USES[1:])
def test_every_loss_gets_advice(record, use):
    diagnosis = diagnose({**spent_on(record, use), "run_seconds": 10})
    assert diagnosis.headline == f"The main loss: 60% of the ranks' time went on {use.label}." and diagnosis.advice


def test_gathering_is_not_taken_for_too_few_lps(record):
    record["by_rank"][1]["lps"] = 0
    assert "1 rank had no LP." in diagnose(spent_on({**record, "moves": 0}, losses.WITHOUT_EVENTS)).details
    assert "gathered the LPs on 1 rank" in diagnose(spent_on({**record, "moves": 1}, losses.WITHOUT_EVENTS)).details[1]


def test_a_paced_run_has_no_main_loss(record):
    assert "kept pace with the wall clock" in diagnose({**record, "command": ["--real-time=2"]}).headline


def test_the_busiest_rank_is_named(record):
    record["by_rank"][0]["committed_events"], record["by_rank"][1]["committed_events"] = 100, 900
    assert "Rank 1 ran 1.8 times the mean number of events." in diagnose(spent_on(record, losses.AHEAD)).details


def drawn(chart):
    axes = Figure().subplots()
    chart.draw(axes)
    return axes


def test_many_ranks_are_drawn_in_blocks(record):
    record.update(ranks=100_000, by_rank=record["by_rank"] * 50_000)
    chart = next(chart for chart in run_charts.charts_of(record) if chart.name == "time-by-rank")
    assert len(drawn(chart).containers[0]) == run_charts.MOST_BARS


def test_gvt_is_not_drawn_once_no_event_is_left(record):
    record["timeline"]["rows"][-1][1] = 2 ** 63 - 1
    assert drawn(next(run_charts.charts_of(record))).get_ylim()[1] < 3000


def test_a_histogram_keeps_its_counts():
    result = {"shape": "histogram", "rows": [[-2.5, -2.48, 3], [0, 0, 5], [0.5, 0.504, 7], [1000, 1004, 11]]}
    assert sum(drawn(*result_charts.charts_of({"name": result})).patches[0].get_data().values) == pytest.approx(26)


def test_tracks_are_in_order_and_cross_the_date_line():
    table = {"shape": "table", "rows": [["ship[0]", 12, 11, 0, -179, 179, 0]],
             "columns": ["lp", "latitude 10", "latitude 2", "latitude 3", "longitude 10", "longitude 2", "longitude 3"]}
    line, = drawn(*result_charts.charts_of({"tracks": table})).lines
    assert line.get_xydata().tolist() == [[179, 11], [181, 12]]


@pytest.mark.parametrize("change, message", [
    (lambda text: text[:500], "is not JSON, or was cut short"), (lambda text: "[]", "is not a run record"),
    (lambda text: text.replace('"format": 1', '"format": 2'), "of format 2"),
    (lambda text: text.replace('"ranks": 2', '"ranks": "2"'), "'ranks' is missing or of the wrong type"),
    (lambda text: text.replace('"timeline"', '"other"'), "lacks the field 'timeline'")])
def test_a_damaged_record_is_refused(tmp_path, parallel, change, message):
    (tmp_path / "bad.json").write_text(change(parallel.read_text()), "utf-16")
    assert message in run("fedwarp report bad.json", tmp_path, status=1)
    assert not (tmp_path / "bad.html").exists()


def test_wrong_usage_is_explained(tmp_path, parallel):
    assert "No such file" in run("fedwarp report none.json", tmp_path, status=1)
    assert "is not a study" in run("fedwarp report .", tmp_path, status=1)
    assert "an .html file of its own" in run(f"fedwarp report {parallel} -o {parallel}", tmp_path, status=2)


def test_only_report_needs_matplotlib(tmp_path):
    (tmp_path / "bare").write_text(f'#!/bin/sh\nexec {sys.executable} -S "$@"\n')
    run("chmod +x bare; fedwarp scale specimen --ranks 1", tmp_path, FEDWARP_PYTHON="./bare")
    assert "needs matplotlib" in run("fedwarp report study", tmp_path, status=1, FEDWARP_PYTHON="./bare")
