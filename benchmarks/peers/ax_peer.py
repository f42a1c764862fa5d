"""Ax's Client with its default generation strategy, and the campaign's thresholds."""

import logging

import numpy as np
from ax.api.client import Client
from ax.api.configs import ChoiceParameterConfig, RangeParameterConfig

from benchmarks.peers.botorch_peer import warm_up
from benchmarks.peers.box import Box, Suggest, Told
from paretolab.pareto import Floats


def build(box: Box, seed: int, batch: int) -> Suggest:
    warm_up()
    logging.disable(logging.WARNING)
    free, lift, inequalities = _without_equalities(box)
    # Ax parses names as algebra, where `E` or `N` mean something else.
    names = [f"x{index}" for index in range(len(free))]
    objectives = [f"f{index}" for index in range(len(box.reference))]
    constraints = [f"g{index}" for index in range(len(box.spec.outcome_constraints))]
    thresholds = zip(objectives, box.spec.objectives, box.reference, strict=True)
    client = Client(random_seed=seed)
    client.configure_experiment(
        [_parameter(box, column, name) for column, name in zip(free, names, strict=True)],
        [_inequality(row) for row in inequalities],
    )
    client.configure_optimization(
        ", ".join(f"-{name}" for name in objectives),
        [f"{name} <= {limit}" for name, objective, limit in thresholds if objective.threshold is not None]
        + [f"{name} <= 0" for name in constraints],
    )
    client.configure_generation_strategy(initialization_budget=1, initialize_with_center=False)
    kinds = [int if box.parameters[column].type in ("integer", "categorical") else float for column in free]
    running: list[int] = []

    def attach(point: Floats) -> int:
        return int(client.attach_trial({name: kind(x) for name, kind, x in zip(names, kinds, point, strict=True)}))

    def suggest(told: Told) -> Floats:
        outcomes = np.hstack([told.losses, told.violations]).tolist()
        for trial, row in zip(running or map(attach, told.points[:, free]), outcomes, strict=True):
            client.complete_trial(trial, dict(zip(objectives + constraints, row, strict=True)))
        trials = client.get_next_trials(batch)
        running[:] = trials
        points: Floats = np.array([[*(trial[name] for name in names), 1] for trial in trials.values()], dtype=float)
        return np.asarray(points @ lift.T)

    return suggest


def _parameter(box: Box, column: int, name: str) -> RangeParameterConfig | ChoiceParameterConfig:
    kind, levels = box.parameters[column].type, box.levels[column]
    bounds = float(box.low[column]), float(box.high[column])
    if levels is None or kind == "integer":
        return RangeParameterConfig(name, bounds, "int" if kind == "integer" else "float")
    if kind == "discrete":
        return ChoiceParameterConfig(name, levels.tolist(), "float", is_ordered=True)
    return ChoiceParameterConfig(name, list(range(len(levels))), "int", is_ordered=False)


def _without_equalities(box: Box) -> tuple[list[int], Floats, Floats]:
    """Ax's Client takes no equality, so each is solved for one parameter, whose bounds become inequalities.

    Gives the columns that are left, the matrix from those (and a 1) to all columns, and the inequalities on them.
    """
    count = len(box.parameters)
    lift, solved = np.eye(count + 1), []
    for equality in box.equalities:
        row = equality @ lift
        solved.append(column := int(np.flatnonzero(row[:-1])[-1]))
        lift -= np.outer(lift[:, column], row / row[column])
    free = [column for column in range(count) if column not in solved]
    lift, own = lift[:, [*free, count]], np.eye(count)[solved]
    bounds = [np.column_stack([own, -box.high[solved]]), np.column_stack([-own, box.low[solved]])]
    return free, lift[:-1], np.vstack([box.inequalities, *bounds]) @ lift


def _inequality(row: Floats) -> str:
    return f"{' + '.join(f'{row[index]} * x{index}' for index in np.flatnonzero(row[:-1]))} <= {0 - row[-1]}"
