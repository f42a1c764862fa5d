"""What every instrument is.

`values` are (points, parameters) in lab units and in the spec's order: a category is its index, and NaN is a
parameter that does not apply or an unknown context. `readings` are (points, outcomes), in `spec.measured` order.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from paretolab.pareto import Floats
from paretolab.spec import Spec
from paretolab_emulator.wire import Card, KnownFront


class Response(Protocol):
    def __call__(self, values: Floats, luck: Floats | None = None) -> Floats:
        """The readings. `luck` is uniform in (0, 1), shaped as they are, and draws the instrument's own noise."""


@dataclass(frozen=True)
class Instrument:
    card: Card
    spec: Spec
    respond: Response
    front: Callable[[], KnownFront]

    @property
    def spec_at_target(self) -> Spec:
        """The campaign with its fidelity, if it has one, as a context: every run is at the target."""
        body = self.spec.model_dump(exclude_unset=True)
        for parameter in body["parameters"]:
            if parameter.pop("fidelity", False):
                parameter["context"] = True
        return Spec.model_validate(body)
