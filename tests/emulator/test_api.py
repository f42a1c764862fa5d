import numpy as np
import pytest

from paretolab.spec import Spec
from paretolab.wire import Experiment, Report, Suggestion
from tests.emulator.calls import cube, get, measure

POINT = {"x1": 0.25, "x2": 0.0}


def post(http, experiments, **query):
    return http.post("/instruments/zdt1/measure", params={"dim": 2} | query, json={"experiments": experiments})


def second_objective(reply):
    return [result["outcomes"]["f2"] for result in reply.json()["results"]]


def test_every_campaign_is_a_valid_body_with_no_name_and_no_nulls(http):
    for summary in http.get("/instruments").json()["instruments"]:
        reply = http.get(f"/instruments/{summary['name']}/campaign")
        spec = Spec.model_validate(reply.json())
        assert "name" not in reply.json() and "null" not in reply.text
        thresholds = {objective.name: objective.threshold for objective in spec.objectives}
        assert get(http, f"{summary['name']}/front")["reference"] == thresholds
        assert get(http, summary["name"])["provenance"]


def test_a_whole_suggestion_becomes_a_report(http):
    suggestion = Suggestion(id=3, status="ready", experiments=[Experiment(id=41, status="pending", parameters=POINT)])
    reply = http.post("/instruments/zdt1/measure?dim=2", content=suggestion.model_dump_json())
    assert reply.json() == {"results": [{"experiment": 41, "outcomes": {"f1": 0.25, "f2": 0.5}}]}
    Report.model_validate(reply.json())


def test_an_experiment_with_no_id_comes_back_with_its_parameters(http):
    reply = post(http, [{"parameters": POINT}])
    assert reply.json() == {"results": [{"parameters": POINT, "outcomes": {"f1": 0.25, "f2": 0.5}}]}


def test_no_experiments_give_no_results(http):
    assert post(http, [], noise=0.1).json() == {"results": []}


def test_noise_is_a_fraction_of_each_objectives_range_and_spares_constraints(http):
    readings = measure(http, "zdt1", [POINT] * 4000, dim=2, noise=0.05, seed=1)
    assert readings.std(axis=0) == pytest.approx([0.05, 0.5], rel=0.04)
    assert readings.mean(axis=0) == pytest.approx([0.25, 0.5], abs=0.025)
    assert abs(np.corrcoef(readings.T)[0, 1]) < 0.05
    noisy, clean = (measure(http, "mw7", cube([[0.5] * 8]), noise=noise) for noise in (0.1, 0))
    assert (noisy == clean).tolist() == [[False, False, True, True]]


def test_a_seed_repeats_but_each_experiment_has_its_own_noise(http):
    def noisy(ids, seed):
        return second_objective(post(http, [{"id": n, "parameters": POINT} for n in ids], noise=0.1, **seed))

    first = noisy([1, 2], {"seed": 7})
    assert noisy([2, 1], {"seed": 7}) == first[::-1]
    others = noisy([3, 4], {"seed": 7}) + noisy([1, 2], {"seed": 8}) + noisy([1], {}) + noisy([1], {})
    assert len({*first, *others}) == 8


def test_batches_with_no_ids_get_different_noise(http):
    batches = [[{"parameters": POINT}, {"parameters": POINT | {"x2": x2}}] for x2 in (0.1, 0.2)]
    assert len({second_objective(post(http, batch, noise=0.1, seed=1))[0] for batch in batches}) == 2


def test_a_rounding_error_past_a_bound_is_measured_at_the_bound(http):
    assert measure(http, "zdt1", [{"x1": -1e-9, "x2": 0}], dim=2).tolist() == [[0, 1]]


@pytest.mark.parametrize(
    ("parameters", "query", "field"),
    [
        ({"x1": 0.5}, {}, "experiments[1].parameters.x2"),
        (POINT | {"x3": 0}, {}, "experiments[1].parameters.x3"),
        (POINT | {"x1": -0.1}, {}, "experiments[1].parameters.x1"),
        (POINT | {"x1": "0.5"}, {}, "experiments[1].parameters.x1"),
        (POINT | {"x1": True}, {}, "experiments[1].parameters.x1"),
        (POINT | {"x1": None}, {}, "experiments[1].parameters.x1"),
        (POINT, {"noise": -1}, "noise"),
        (POINT, {"noise": "nan"}, "noise"),
        (POINT, {"nosie": 1}, "nosie"),
        (POINT, {"seed": -1}, "seed"),
        (POINT, {"dim": 201}, "dim"),
    ],
)
def test_bad_input_is_refused_by_field(http, parameters, query, field):
    reply = post(http, [{"parameters": POINT}, {"parameters": parameters}], **query)
    assert (reply.status_code, reply.json()["field"]) == (422, field)


def test_an_unknown_instrument_is_404_with_the_names(http):
    reply = http.get("/instruments/zdt9")
    assert reply.status_code == 404 and "zdt1" in reply.json()["allowed"]
