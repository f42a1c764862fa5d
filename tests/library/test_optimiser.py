"""`Optimiser`: a campaign in memory."""

import copy
import logging
import pickle
import time

import numpy as np
import pandas as pd
import pytest
import torch
from botorch.models import SingleTaskGP

from paretolab import Optimiser
from paretolab.engine_settings import EngineSettings
from paretolab.errors import Conflict, Invalid, NotFound
from paretolab.models.botorch_adapter import BoTorchModel
from paretolab.spec import Spec
from tests.lab import PLANE, plane

MODELLED = PLANE | {"strategy": "qnehvi", "initial": 6}


def measured(rows):
    return [row | plane(row) for row in rows]


def started(spec=MODELLED, **options):
    optimiser = Optimiser(spec, **options)
    optimiser.ingest(measured(optimiser.suggest(8)))
    return optimiser


def test_a_spec_is_an_object_a_dict_or_a_file_and_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "plane.json").write_text(Spec(**PLANE).model_dump_json())
    batches = [Optimiser(spec, seed=np.int64(3)).suggest(2) for spec in (Spec(**PLANE), PLANE, file, str(file))]
    assert batches == [batches[0]] * 4
    assert batches[0] != Optimiser(PLANE, seed=4).suggest(2)
    assert list(tmp_path.iterdir()) == [file]
    with pytest.raises(Invalid, match="sede: unknown field"):
        Optimiser(PLANE, sede=1)


def test_a_refused_report_and_a_dry_run_store_nothing():
    optimiser = Optimiser(PLANE)
    rows, before = measured(optimiser.suggest(3)), optimiser.info
    with pytest.raises(Invalid, match="row 3: experiment"):
        optimiser.ingest([*rows[:2], rows[2] | {"experiment": 99}])
    assert optimiser.ingest(rows, dry_run=True).dry_run
    assert optimiser.info == before
    assert [one.action for one in optimiser.ingest(rows).results] == ["closed"] * 3


def test_a_data_frame_goes_out_and_comes_back_as_a_replay(caplog):
    optimiser = Optimiser(PLANE)
    assert list(optimiser.to_frame().columns) == ["experiment", "status", "x", "y", "f", "g"]
    optimiser.ingest(pd.DataFrame({"x": [0.1, 0.2], "y": [0.3, 0.4], "f": [1, 2], "g": [3, np.nan], "lot": ["a", "b"]}))
    optimiser.suggest(1)
    frame = optimiser.to_frame()
    assert frame["status"].tolist() == ["completed", "partial", "pending"]
    assert frame["f"].tolist()[:2] == [1, 2]
    assert [one.action for one in optimiser.ingest(frame).results] == ["unchanged"] * 3
    assert ("paretolab.optimiser", logging.WARNING) in [one[:2] for one in caplog.record_tuples]


@pytest.mark.parametrize(
    "form",
    [
        lambda frame: frame.convert_dtypes(),
        lambda frame: frame.set_index("experiment")[["f", "g", "when"]],
        lambda frame: frame.set_index(["x", "y"])[["f", "g", "when"]],
        lambda frame: frame.rename_axis("row"),
        lambda frame: [row for _, row in frame.convert_dtypes().iterrows()],
    ],
    ids=["NA", "indexed by id", "indexed by recipe", "another index", "series"],
)
def test_a_frame_is_read_in_the_forms_that_pandas_gives_it(form):
    optimiser = Optimiser(PLANE)
    frame = pd.DataFrame(optimiser.suggest(2)).assign(f=[1.5, 2], g=[3, np.nan], when=pd.to_datetime(["2026", None]))
    optimiser.ingest(form(frame))
    assert [(one.outcomes, one.metadata) for one in optimiser.experiments()] == [
        ({"f": 1.5, "g": 3}, {"when": "2026-01-01T00:00:00"}),
        ({"f": 2}, {}),
    ]
    assert [one.action for one in optimiser.ingest(frame.iloc[0]).results] == ["unchanged"]


@pytest.mark.parametrize(
    ("form", "message"),
    [
        (lambda frame: pd.concat([frame, frame["f"] + 1], axis=1), "several columns named 'f'"),
        (lambda frame: frame.to_numpy(), "row 1: must be a dict of values by name, not ndarray"),
        (lambda frame: frame.itertuples(), "row 1: must be a dict"),
        (lambda frame: None, "not NoneType"),
        (lambda frame: "results.csv", "report_sheet"),
    ],
)
def test_what_is_not_rows_by_name_is_refused(form, message):
    optimiser = Optimiser(PLANE)
    with pytest.raises(Invalid, match=message):
        optimiser.ingest(form(pd.DataFrame(measured(optimiser.suggest(2)))))
    assert optimiser.info.counts == {"pending": 2}


def test_bad_options_are_refused_at_once_and_not_by_a_fallback():
    with pytest.raises(TypeError, match="EngineSettings"):
        Optimiser(PLANE, settings={"samples": 8})
    with pytest.raises(Invalid, match="threads"):
        Optimiser(PLANE, threads=0)


def test_a_pickle_goes_on_as_the_original_does():
    optimiser = started()
    optimiser.suggest(1)
    assert pickle.loads(pickle.dumps(optimiser)).suggest(2) == optimiser.suggest(2)


def test_a_doubt_about_a_column_is_logged(caplog):
    Optimiser(PLANE).ingest({"x": 0.1, "y": 0.3, "f": 1, "g": 3, "state": "FAILED"})
    assert "state" in caplog.text


def test_a_key_gives_its_batch_again():
    optimiser = Optimiser(PLANE)
    assert optimiser.suggest(2, key=1) == optimiser.suggest(2, key="1")
    with pytest.raises(Conflict, match="other content"):
        optimiser.suggest(3, key=1)
    assert optimiser.info.counts == {"pending": 2}
    with pytest.raises(NotFound):
        optimiser.cancel(2)


def test_experiments_expire(monkeypatch):
    optimiser = Optimiser(PLANE, expire_after=60, budget=2)
    optimiser.suggest(2)
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    optimiser.suggest(1)
    assert [one.status for one in optimiser.experiments()] == ["expired", "expired", "pending"]


def test_a_copy_goes_its_own_way_and_no_reply_is_a_way_in():
    optimiser = started(PLANE)
    branch = copy.deepcopy(optimiser)
    optimiser.experiments()[0].parameters["x"] = 5
    assert branch.suggest(2) == optimiser.suggest(2)
    branch.cancel(2)
    assert optimiser.experiments()[:8] == branch.experiments()[:8]
    assert (optimiser.info.counts.get("pending"), branch.info.counts.get("pending")) == (2, None)


@pytest.mark.parametrize("wrap", [lambda build: build, BoTorchModel], ids=["function", "Model"])
def test_an_own_model_makes_the_batch_and_the_predictions(wrap):
    shapes = []

    def build(x, y):
        shapes.append((*x.shape, *y.shape))
        return SingleTaskGP(x, y)

    optimiser = started(model=wrap(build))
    assert [one.strategy for one in optimiser.ask(2).experiments] == ["qnehvi"] * 2
    assert optimiser.predict([{"x": 0.5, "y": 0.4}])[0].predicted["f"].mean == pytest.approx(0.9, abs=0.1)
    assert shapes == [(8, 2, 8, 1)] * 4


def test_an_error_in_an_own_model_is_raised_and_leaves_nothing_pending():
    optimiser = started(model=lambda x, y: 1 / 0)
    before = optimiser.info
    with pytest.raises(ZeroDivisionError):
        optimiser.suggest(2)
    assert optimiser.info == before


@pytest.mark.parametrize("model", ["gp", SingleTaskGP(torch.rand(3, 2).double(), torch.rand(3, 1).double())])
def test_what_cannot_build_a_model_is_refused_at_once(model):
    with pytest.raises(TypeError, match="builds a BoTorch model"):
        Optimiser(PLANE, model=model)


def test_settings_reach_the_engine_and_the_programs_threads_are_left_alone():
    before, seen = torch.get_num_threads(), set()

    def build(x, y):
        seen.add((len(x), torch.get_num_threads()))
        return SingleTaskGP(x, y)

    started(model=build, settings=EngineSettings(training_rows=5), threads=before + 1).suggest(1)
    assert seen == {(5, before + 1)}
    started(threads=before + 1).insights()
    assert torch.get_num_threads() == before


def test_a_function_that_returns_no_model_is_named():
    with pytest.raises(TypeError, match="returned NoneType"):
        started(model=lambda x, y: None).suggest(1)


def test_samples_that_the_chains_cannot_share_are_refused():
    with pytest.raises(ValueError, match="multiple of `chains`"):
        EngineSettings(samples=4)
