"""The valid recipes of a campaign. The optimiser knows them; the command line hands that knowledge over."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from paretolab.errors import Invalid
from paretolab.pareto import Bools, Floats
from paretolab.spec import Spec
from paretolab.wire import Recipe


class Space(Protocol):
    def values(self, recipes: list[Recipe]) -> Floats: ...

    def recipes(self, values: Floats) -> list[Recipe]: ...

    def encode(self, values: Floats) -> Floats: ...

    def computed(self, values: Floats) -> dict[str, Floats]: ...


class Region(Protocol):
    @property
    def space(self) -> Space: ...

    def sample(self, count: int, rng: np.random.Generator) -> Floats: ...

    def repair(self, unit: Floats) -> tuple[Floats, Bools]: ...


type OpenRegion = Callable[[Spec, Recipe], Region]
"""From a campaign, and the values that its contexts are to have."""


def spread(region: Region, count: int) -> Floats:
    """Up to `count` valid values, the same every time."""
    values = region.sample(count, np.random.default_rng(0))
    if not len(values):
        raise Invalid("no recipe satisfies them", field="constraints")
    return values


def unpinned(spec: Spec) -> Spec:
    """The campaign with every input free, contexts and a fidelity too: all that the instrument may be asked."""
    freed = {"context": False, "fidelity": False, "target": None, "per_batch": False}
    return spec.model_copy(update={"parameters": [one.model_copy(update=freed) for one in spec.parameters]})
