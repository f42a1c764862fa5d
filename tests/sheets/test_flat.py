import numpy as np
import pytest

from paretolab.errors import Invalid
from paretolab.flat import from_experiment, to_result, to_results
from paretolab.wire import Experiment, Result
from tests.sheets.samples import SPEC


def test_numpy_values_and_nan_are_welcome():
    row = {"experiment": np.float64(41), "yield": np.float32(0.5), "conductivity": np.nan, "trace": np.arange(2)}
    assert to_result(SPEC, row) == Result(experiment=41, outcomes={"yield": 0.5}, metadata={"trace": [0, 1]})


def test_a_suggested_row_comes_back_with_its_outcomes_and_metadata_never_turns_into_one():
    fields = {"parameters": {"temperature": 200, "additive": "None"}, "metadata": {"conductivity": 9}}
    row = from_experiment(Experiment(id=41, status="pending", **fields))
    assert to_result(SPEC, row | {"yield": 58}) == Result(experiment=41, outcomes={"yield": 58}, **fields)


def test_beside_an_id_a_longer_name_is_not_taken_for_a_parameter():
    assert to_result(SPEC, {"experiment": 1, "yield": 2, "additive lot": "B"}).metadata == {"additive lot": "B"}


def test_one_refusal_lists_every_bad_row():
    rows = [{"yeild": 1}, {"yield": 1}, {"yield": "58"}, {"yield": True}, {"status": "error"}, {"Ausbeute": 1}]
    with pytest.raises(Invalid) as refusal:
        to_results(SPEC, [{"experiment": 1} | row for row in rows])
    assert [(fault.row, fault.field) for fault in refusal.value.faults] == [
        (1, "yield"),
        (3, "outcomes.yield"),
        (4, "outcomes.yield"),
        (6, "outcomes"),
    ]
