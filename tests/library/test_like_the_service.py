"""One program, run against an `Optimiser` and against a real server, sees the same."""

from functools import partial

import pytest
from pydantic_core import to_jsonable_python

from paretolab import Client, Optimiser
from paretolab.errors import ParetolabError
from tests.lab import PLANE

X, Y = PLANE["parameters"]
SOLVENT = {"name": "solvent", "type": "categorical", "values": ["water", "oil", "1"]}
QNEHVI = PLANE | {"strategy": "qnehvi", "initial": 4}
SPECS = {
    "plain": QNEHVI,
    "unsga3": QNEHVI | {"strategy": "unsga3", "budget": 15},
    "pool": QNEHVI,
    "mixed": QNEHVI
    | {
        "parameters": [X, Y | {"step": 0.05}, SOLVENT, {"name": "n", "min": 1, "max": 9, "when": {"solvent": "oil"}}],
        "constraints": ["x + y <= 1.5"],
        "objectives": [{"name": "f", "goal": "target", "target": 1}, {"name": "x", "goal": "max"}],
        "outcome_constraints": [{"name": "g", "max": 1.2}],
    },
    "context and cost": QNEHVI
    | {
        "parameters": [X, Y | {"per_batch": True}, {"name": "damp", "min": 0, "max": 9, "context": True, "target": 3}],
        "cost": "1 + x",
        "cost_budget": 100,
    },
}


def timeless(reply):
    if isinstance(reply, dict):
        own = {"at", "created_at", *(("id",) if "counts" in reply else ())}
        return {name: timeless(value) for name, value in reply.items() if name not in own}
    return list(map(timeless, reply)) if isinstance(reply, list) else reply


def measured(rows):
    return [row | {"f": row["x"] + row["y"] ** 2, "g": 1 - row["x"] + row["y"]} for row in rows]


def refusal(verb, *arguments, **options):
    with pytest.raises(ParetolabError) as caught:
        verb(*arguments, **options)
    return caught.value.problem()


def story(campaign, name, sheet):
    yield refusal(campaign.insights)
    if name == "pool":
        stock = [{"external_id": f"C{n}", "x": n % 7 / 7, "y": n / 40, "vial": n} for n in range(40)]
        yield campaign.add_pool([*measured(stock[:2]), *stock[2:]])
    yield (rows := campaign.suggest(8))
    yield campaign.ingest([*measured(rows[:6]), rows[6] | {"status": "infeasible"}])
    yield campaign.ask(2, bounds={"x": [0.2, 0.9]})
    yield campaign.cancel(2)
    yield (rows := campaign.suggest(3))
    yield campaign.ingest([rows[0] | {"status": "error"}, rows[1] | {"f": 0.3, "f sd": 0.1}])
    yield refusal(campaign.ingest, [measured(rows)[2], rows[1] | {"f": 0.4}])
    yield campaign.report(
        [{"experiment": 999}, {"experiment": rows[1]["experiment"], "outcomes": {"g": 1}}], skip_bad=True
    )
    sheet.write_text(f"experiment;f;g\n{rows[2]['experiment']};0,5;0,25\n")
    yield campaign.report_sheet(sheet)
    yield campaign.correct(3, outcomes={"f": 0.7}, reason="a slip")
    yield campaign.edit(parameters=[{"name": "x", "max": 0.9}])
    yield refusal(campaign.edit, parameters=[{"name": "new", "min": 0, "max": 1}])
    yield campaign.ask(5)
    yield campaign.experiments(), campaign.experiments("pending"), campaign.experiment(3), campaign.versions()
    yield campaign.front(), campaign.front(by="model"), campaign.predict(rows), campaign.insights(), campaign.advice()
    yield campaign.to_frame().to_csv(), campaign.refresh()


@pytest.mark.parametrize("name", SPECS)
def test_batches_receipts_refusals_and_answers_are_the_same(server, tmp_path, name):
    tell = partial(story, name=name, sheet=tmp_path / "sheet.csv")
    optimiser = Optimiser(SPECS[name])
    with Client(server.url) as client:
        for here, there in zip(tell(optimiser), tell(client.create(SPECS[name])), strict=True):
            assert timeless(to_jsonable_python(here)) == timeless(to_jsonable_python(there))
    assert optimiser.experiments()[-1].strategy == SPECS[name]["strategy"]
