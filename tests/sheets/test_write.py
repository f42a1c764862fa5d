import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paretolab.errors import Invalid
from paretolab.sheets import write_experiments
from paretolab.spec import Spec
from paretolab.wire import Campaign, Experiment, Result
from tests.sheets.samples import SPEC, read

RECIPE = {"temperature": 200.0, "additive": "None"}


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_a_worklist_has_blank_outcomes_and_comes_back_filled_in():
    data = write_experiments(SPEC, [Experiment(id=41, status="pending", parameters=RECIPE)])
    assert data == b"\xef\xbb\xbfexperiment,status,temperature,additive,yield,conductivity\r\n41,pending,200,None,,\r\n"
    [(_, result)] = read(data.replace(b"None,,", b"None,58,")).rows
    assert result == Result(experiment=41, parameters=RECIPE, outcomes={"yield": 58})


def test_an_export_reads_back_without_what_was_computed():
    reported = {"status": "completed", "parameters": RECIPE, "sd": {"yield": 2.0}, "external_id": "007"}
    reported["metadata"] = {"yield": "from the paper", "note": 'a "b",\nc'}
    outcomes = {"yield": 0.1 + 0.2, "conductivity": -1.234}
    predicted = {"yield": {"mean": 1, "sd": 2}}
    experiment = Experiment(
        id=1, outcomes=outcomes | {"heat": 400}, flags=["far"], strategy="sobol", predicted=predicted, **reported
    )
    sheet = read(write_experiments(SPEC, [experiment]))
    assert sheet.rows == [(2, Result(experiment=1, outcomes=outcomes, **reported))]
    assert sheet.notices == []


def test_a_worklist_cannot_close_the_experiments_of_a_sister_campaign():
    first, second = (Campaign.model_construct(**vars(SPEC), id=one) for one in ("12e4", "120000"))
    data = write_experiments(first, [Experiment(id=1, status="completed", parameters=RECIPE, outcomes={"yield": 5})])
    assert read(data, first).rows[0][1].experiment == 1
    with pytest.raises(Invalid, match="another campaign, 'id 12e4'"):
        read(data, second)
    assert read(data, second, columns={"experiment": "metadata"}).rows[0][1].experiment is None


@given(st.from_regex(r"['=+@-]{0,3}[1+a,;\"(°]{1,6}", fullmatch=True))
def test_text_is_never_a_formula_and_always_comes_back(text):
    spec = Spec(
        parameters=[{"name": text, "type": "categorical", "values": [text, "b"]}],
        objectives=[{"name": "y", "goal": "max"}],
    )
    fields = {"parameters": {text: text}, "external_id": text, "metadata": {text: text}, "outcomes": {"y": 1.0}}
    data = write_experiments(spec, [Experiment(id=1, status="completed", **fields)])
    assert not [cell for row in cells(data) for cell in row if cell.startswith(("=", "+", "-", "@"))]
    assert read(data, spec).rows == [(2, Result(experiment=1, status="completed", **fields))]
