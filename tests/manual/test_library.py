"""The pages on `Optimiser`, word for word and with no server."""

import contextlib
import io
import subprocess
import sys

import pytest

from paretolab import Optimiser
from tests.manual.pages import blocks


def run(code):
    names, printed = {}, io.StringIO()
    with contextlib.redirect_stdout(printed):
        exec(code, names)
    return names, printed.getvalue()


def signal(optimiser, angle):
    return optimiser.predict({"angle": angle})[0].predicted["signal"]


def test_the_first_example_needs_no_server_and_writes_no_file(tmp_path):
    watch = "import sys; used = []; sys.addaudithook(lambda event, _: event == 'socket.connect' and used.append(event))"
    check = "assert not used and optimiser.experiments()[-1].strategy == 'qnehvi'"
    code = "\n".join([watch, blocks("README.md", "python")[0], check])
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed.count("conductivity") >= 8
    assert not list(tmp_path.iterdir())


def test_the_notebook_reaches_the_model_and_resumes_from_its_table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, printed = run("\n".join(blocks("notebooks.md", "python")))
    optimiser = names["optimiser"]
    assert [one.strategy for one in optimiser.experiments()[:18]] == ["sobol"] * 6 + ["qnehvi"] * 12
    assert optimiser.experiment(names["number"]).outcomes["conductivity"] == 57.5
    assert names["estimate"].mean == pytest.approx(240 / 4 + 10, abs=1)
    assert "ethanol" in printed
    assert names["resumed"].to_frame().equals(optimiser.to_frame())
    assert [one.strategy for one in names["careful"].experiments("pending")] == ["qnehvi"] * 2


def test_a_botorch_model_makes_the_batch_in_under_30_lines():
    code, _ = blocks("models.md", "python")
    assert len(code.splitlines()) < 30
    own, _ = run(code)
    default, _ = run(code.replace(", model=build", ""))
    noisier, _ = run(code.replace("0.01), covar", "0.5), covar"))
    batches = [one["optimiser"].experiments()[8:] for one in (own, default, noisier)]
    assert {one.strategy for batch in batches for one in batch} == {"qnehvi"}
    assert len({str([one.parameters for one in batch]) for batch in batches}) == 3
    assert own["optimiser"].predict({"temperature": 240, "dose": 0.5})[0].predicted[
        "conductivity"
    ].mean == pytest.approx(60, rel=0.1)


def test_a_kernel_carries_readings_over_half_a_turn_in_under_30_lines():
    _, code = blocks("models.md", "python")
    assert len(code.splitlines()) < 30
    names, _ = run(code)
    own, default = names["optimiser"], Optimiser(names["spec"], seed=1)
    default.ingest(own.to_frame().drop(columns="experiment"))
    assert signal(own, 230).mean == pytest.approx(1, abs=0.02)
    assert signal(own, 230).sd == pytest.approx(signal(own, 50).sd)
    assert signal(default, 230).sd > 2 * signal(default, 50).sd
    [suggested] = own.experiments("pending")
    assert (suggested.strategy, suggested.parameters["angle"] % 180) == ("qnehvi", pytest.approx(50, abs=10))
