"""Design problems from the literature, as BoTorch has them, as instruments. Their thresholds are BoTorch's."""

from functools import partial
from pathlib import Path

import numpy as np
import torch
lazy from botorch.test_functions import multi_objective

from paretolab.pareto import Floats
from paretolab.space import Batch, Space
from paretolab.spec import Objective, OutcomeConstraint, Parameter, Spec
from paretolab.wire import Ask
from paretolab_emulator.fitting.front import GENERATIONS, survey
from paretolab_emulator.instruments.base import Instrument, Response
from paretolab_emulator.wire import Card, KnownFront

FUNCTIONS = {
    "branin-currin": "BraninCurrin",
    "vehicle-safety": "VehicleSafety",
    "welded-beam": "WeldedBeam",
    "osy": "OSY",
    "penicillin": "Penicillin",
    "disc-brake": "DiscBrake",
    "car-side-impact": "CarSideImpact",
}
FRONTS = Path(__file__).parent.parent / ".cache" / "fronts"


def build(name: str) -> Instrument:
    function = getattr(multi_objective, FUNCTIONS[name])()
    constraints = getattr(function, "num_constraints", 0)
    # BoTorch's welded beam gives each breach where its other problems give the slack.
    sign = 1 if name == "welded-beam" else -1

    def respond(values: Floats, luck: Floats | None = None) -> Floats:
        inputs = torch.tensor(values)
        breaches = sign * function.evaluate_slack_true(inputs) if constraints else inputs[:, :0]
        return np.hstack([function.evaluate_true(inputs).numpy(), breaches.numpy()])

    spec = Spec(
        parameters=[
            Parameter(name=f"x{n + 1}", type="continuous", min=low, max=high)
            for n, (low, high) in enumerate(function.bounds.T.tolist())
        ],
        objectives=[
            Objective(name=f"f{n + 1}", goal="min", threshold=threshold)
            for n, threshold in enumerate(function.ref_point.tolist())
        ],
        outcome_constraints=[OutcomeConstraint(name=f"g{n + 1}", max=0) for n in range(constraints)],
    )
    card = Card(name=name, title=name, kind="analytic", provenance=f"BoTorch's {FUNCTIONS[name]}", ranges={})
    return Instrument(card, spec, respond, partial(_front, name, spec, respond))


def _front(name: str, spec: Spec, respond: Response) -> KnownFront:
    """The best known front, found as for a fitted instrument. The search is seeded and slow, so it is kept."""
    path = FRONTS / f"{name}.json"
    if not path.exists():
        space = Space(spec)
        front, _ = survey(spec, respond, Batch(space, Ask(), taken=space.values([])), GENERATIONS)
        FRONTS.mkdir(parents=True, exist_ok=True)
        path.write_text(front.model_dump_json(), encoding="utf-8")
    return KnownFront.model_validate_json(path.read_bytes())
