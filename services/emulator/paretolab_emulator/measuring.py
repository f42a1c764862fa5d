"""Running experiments on an instrument, with seeded noise."""

import hashlib
import secrets
from collections.abc import Sequence

import numpy as np

from paretolab.pareto import Floats
from paretolab.spec import Spec
from paretolab_emulator.instruments.base import Instrument
from paretolab_emulator.instruments.inputs import read_values
from paretolab_emulator.wire import Conditions, Measurement, Order

# A model's working arrays grow with the points that it is given at once.
CHUNK = 1_024


class Dice:
    """Random numbers that depend only on the seed, on an experiment's name and values, and on the purpose."""

    def __init__(self, seed: int, names: Sequence[str], values: Floats) -> None:
        self._keys = [f"{seed} {name} ".encode() + row.tobytes() for name, row in zip(names, values, strict=True)]

    def uniform(self, purpose: str, count: int) -> Floats:
        """(experiments, count), strictly between 0 and 1."""
        stream = b"".join(hashlib.shake_128(purpose.encode() + key).digest(4 * count) for key in self._keys)
        draws: Floats = (np.frombuffer(stream, dtype="<u4").reshape(-1, count) + 0.5) / 2**32
        return draws

    def normal(self, purpose: str, count: int) -> Floats:
        radius, angle = np.hsplit(self.uniform(purpose, 2 * count), 2)
        draws: Floats = np.sqrt(-2 * np.log(radius)) * np.cos(2 * np.pi * angle)
        return draws


def ranges(instrument: Instrument) -> Floats:
    """(outcomes,): the range of each objective, and 0 for a constraint."""
    return np.array([instrument.card.ranges.get(outcome.name, 0.0) for outcome in instrument.spec.measured])


def read(instrument: Instrument, values: Floats, noise: float | None, dice: Dice) -> Floats:
    """The readings: with the instrument's own noise, or with white noise where `noise` is given."""
    count = len(instrument.spec.measured)
    luck = dice.uniform("luck", count) if noise is None else None
    chunks = [slice(start, start + CHUNK) for start in range(0, len(values), CHUNK)]
    parts = [instrument.respond(values[rows], None if luck is None else luck[rows]) for rows in chunks]
    readings = np.vstack([np.empty((0, count)), *parts])
    return readings + noise * ranges(instrument) * dice.normal("noise", count) if noise else readings


def saturate(spec: Spec, readings: Floats) -> Floats:
    """A detector gives nothing outside its `valid` range."""
    low, high = np.transpose([outcome.valid or (-np.inf, np.inf) for outcome in spec.measured])
    clipped: Floats = readings.clip(low, high)
    return clipped


def outcomes(spec: Spec, readings: Floats) -> list[dict[str, float]]:
    """The readings by name. NaN is not measured."""
    names = [outcome.name for outcome in spec.measured]
    rows = saturate(spec, readings).tolist()
    return [{name: value for name, value in zip(names, row, strict=True) if value == value} for row in rows]


def measure(instrument: Instrument, orders: Sequence[Order], conditions: Conditions) -> list[Measurement]:
    values = read_values(instrument.spec, [order.parameters for order in orders])
    # An experiment with an id reads the same in any batch. One without is told apart by its batch and its place.
    batch = hashlib.sha256(values.tobytes()).hexdigest()
    names = [f"{batch} {place}" if order.id is None else str(order.id) for place, order in enumerate(orders)]
    seed = secrets.randbits(64) if conditions.seed is None else conditions.seed
    readings = read(instrument, values, conditions.noise, Dice(seed, names, values))
    return [
        # The recipes were checked on the way in.
        Measurement.model_construct(
            experiment=order.id, parameters=order.parameters if order.id is None else None, outcomes=measured
        )
        for order, measured in zip(orders, outcomes(instrument.spec, readings), strict=True)
    ]
