"""What the model is given of earlier campaigns, and `learn_from` with no server."""

import numpy as np
import pytest
from botorch.models import SingleTaskGP

from paretolab import Client, Optimiser, limits
from paretolab.errors import Invalid
from paretolab.models.default import DefaultModel
from tests.lab import PLANE, row

X, Y = PLANE["parameters"]
F, G = PLANE["objectives"]
QNEHVI = PLANE | {"strategy": "qnehvi"}
NAN = np.nan


def solvent(*values, **rest):
    return {"name": "solvent", "type": "categorical", "values": values, **rest}


def filled(campaign, rows):
    campaign.ingest(rows)
    return campaign


def measured(rows):
    return [one | {"f": one["x"] + one["y"] ** 2, "g": 1 - one["x"] + one["y"]} for one in rows]


def mapped(size=12, **spec):
    source = Optimiser(PLANE, **spec)
    return filled(source, measured(source.suggest(size)))


class Watched(DefaultModel):
    def fit(self, training, state):
        self.earlier = training.observations.earlier
        return super().fit(training, state)


def test_results_are_matched_by_name_where_the_spaces_only_overlap():
    first = Optimiser(
        QNEHVI,
        parameters=[solvent("oil", "gin", "water", "rum"), X | {"max": 9}, {"name": "stirring", "min": 0, "max": 1}],
        objectives=[F | {"goal": "max", "valid": [0, 100]}, {"name": "h", "goal": "min"}],
    )
    rows = [
        {"solvent": "water", "x": 7, "f": 1, "f sd": 0.25},
        {"solvent": "gin", "x": 0.1, "f": 2, "h": 1},
        {"solvent": "rum", "x": 0.2, "f": 3},
        {"solvent": "oil", "x": 0.3, "f": 4},
        {"solvent": "oil", "x": 0.4, "f": 870, "h": 1},
        {"solvent": "oil", "x": 0.5, "h": 1},
        {"solvent": "oil", "x": 0.6, "status": "infeasible"},
        {"solvent": "oil", "x": 0.7, "status": "error"},
    ]
    filled(first, [one | {"stirring": 0} for one in rows]).correct(4, status="excluded")
    first.suggest(1)
    second = Optimiser(PLANE, parameters=[Y, solvent("rum", "oil")])
    second.ingest([{"y": 0.5, "solvent": "rum", "g": 5}, {"y": 0.6, "solvent": "oil", "f": 6}])

    model, spec = Watched(), QNEHVI | {"parameters": [X, Y, solvent("water", "oil")]}
    optimiser = Optimiser(spec, model=model, learn_from={"first": first, "second": second})
    optimiser.suggest(1)
    one, two = model.earlier["first"], model.earlier["second"]
    np.testing.assert_equal(one.values, [[7, NAN, 0], [0.1, NAN, -2], [0.2, NAN, -3]])
    np.testing.assert_equal(dict(one.readings), {"f": [1, 2, 3], "g": [NAN] * 3})
    np.testing.assert_equal(one.sd["f"], [0.25, NAN, NAN])
    np.testing.assert_equal(two.values, [[NAN, 0.5, -3], [NAN, 0.6, 1]])
    np.testing.assert_equal(dict(two.readings), {"f": [NAN, 6], "g": [5, NAN]})

    optimiser.edit(parameters=[solvent("rum", "water")])
    optimiser.suggest(1)
    np.testing.assert_equal(model.earlier["first"].values[:, 2], [1, -2, 0])


SMILES = {"water": "O", "oil": "CCCCCC"}
SPACES = {
    "structures": {"parameters": [X, Y, solvent("water", "oil", smiles=SMILES)]},
    "descriptors": {"parameters": [X, Y, solvent("water", "oil", descriptors={"water": [1], "oil": [2]})]},
    "conditions": {"parameters": [X, Y, solvent("water", "oil"), X | {"name": "z", "when": {"solvent": "oil"}}]},
    "log and rules": {
        "parameters": [X | {"min": 0.5, "log": True}, Y, X | {"name": "z"}],
        "constraints": ["x + z <= 1.2"],
    },
    "per batch": {"parameters": [X, Y | {"per_batch": True}]},
    "context": {"parameters": [X, Y, X | {"name": "damp", "context": True, "target": 0.5}]},
    "fidelity": {"parameters": [X, Y | {"fidelity": True, "target": 1}], "cost": "0.1 + y"},
    "limit": {"objectives": [F], "outcome_constraints": [{"name": "g", "max": 1}]},
    "new objective": {"objectives": [F, G, {"name": "h", "goal": "max"}]},
    "new limit": {"outcome_constraints": [{"name": "h", "max": 1}]},
    "measured cost": {"cost": "h", "cost_budget": 1000},
    "formula": {"objectives": [F | {"goal": "target", "target": 1}, G | {"formula": "x * y"}]},
}


@pytest.mark.parametrize("name", SPACES)
def test_the_model_makes_every_batch_in_any_kind_of_space(name):
    optimiser = Optimiser(QNEHVI | SPACES[name], learn_from=[mapped(parameters=[X, Y, solvent("oil", "gin", "rum")])])
    outcomes = {one.name for one in optimiser.info.measured}
    for _ in range(3):
        rows = optimiser.suggest(2)
        assert all(one.predicted for one in optimiser.predict_recipes([e.parameters for e in optimiser.experiments()]))
        readings = ({n: v for n, v in (one | {"h": one["x"]}).items() if n in outcomes} for one in measured(rows))
        optimiser.ingest([one | own for one, own in zip(rows, readings, strict=True)])
    assert [one.strategy for one in optimiser.experiments()] == ["qnehvi"] * 6
    assert optimiser.insights().outcomes["f"].likeness.keys() == set(optimiser.info.learn_from)


def test_the_service_gives_the_same_batches(server):
    def story(create, named):
        sources = [create(PLANE, seed=seed) for seed in (1, 2)]
        for source in sources:
            source.ingest(measured(source.suggest(12)))
        campaign = create(QNEHVI, learn_from=[named(sources[0])])
        for turn in range(3):
            yield (rows := campaign.suggest(3))
            campaign.ingest(measured(rows))
            if not turn:
                campaign.edit(learn_from=[named(sources[1]), *campaign.info.learn_from])
        likeness = campaign.insights().outcomes["f"].likeness
        yield [likeness[name] for name in campaign.info.learn_from]

    with Client(server.url) as client:
        assert list(story(Optimiser, lambda one: one)) == list(story(client.create, lambda one: one.id))


def test_an_optimiser_goes_by_its_name_and_cannot_be_given_as_text_or_to_itself():
    source = mapped(name="spring")
    optimiser = Optimiser(QNEHVI, learn_from=source)
    assert optimiser.info.learn_from == ["spring"]
    for call, words in (
        (lambda: Optimiser(QNEHVI | {"learn_from": ["spring"]}), "`Optimiser` itself"),
        (lambda: optimiser.edit(learn_from=[optimiser]), "from itself"),
        (lambda: Optimiser(QNEHVI, learn_from={"a": source, "b": source}), "twice"),
        (lambda: Optimiser(QNEHVI, learn_from=[source], model=SingleTaskGP), "BoTorch"),
    ):
        with pytest.raises(Invalid, match=words):
            call()
    assert optimiser.edit(learn_from={}).learn_from == []


@pytest.mark.parametrize(
    ("limit", "value", "words"), [("EARLIER_RESULTS", 20, "20 results"), ("EARLIER_BYTES", 300, "MB")]
)
def test_the_limits_hold_for_all_the_campaigns_together(monkeypatch, limit, value, words):
    monkeypatch.setattr(limits, limit, value)
    sources = [Optimiser(PLANE) for _ in range(2)]
    for source in sources:
        source.report([row(n / 10, 0, 1) for n in range(11)])
    optimiser = Optimiser(QNEHVI, learn_from=sources[:1])
    for call in (lambda: Optimiser(QNEHVI, learn_from=sources), lambda: optimiser.edit(learn_from=sources)):
        with pytest.raises(Invalid, match=words):
            call()
    assert optimiser.info.version == 1
