import moocore
import numpy as np
import pytest
from pymoo.indicators.hv import HV

from paretolab import pareto


def sphere(count, objectives):
    points = np.abs(np.random.default_rng(0).normal(size=(count, objectives)))
    return points / np.linalg.norm(points, axis=1, keepdims=True)


@pytest.mark.parametrize("objectives", [2, 3, 5])
def test_the_hypervolume_is_pymoos(objectives):
    points, reference = np.random.default_rng(0).random((40, objectives)), np.full(objectives, 0.9)
    assert pareto.hypervolume(points, reference) == (pytest.approx(HV(ref_point=reference)(points)), False)


def test_a_large_front_of_many_objectives_is_estimated_closely_at_any_scale_and_says_so():
    points, scales = sphere(60, 8), 10.0 ** np.arange(-28, 36, 8)
    exact = moocore.hypervolume(points, ref=np.full(8, 1.1)) * scales.prod()
    assert pareto.hypervolume(points * scales, 1.1 * scales) == (pytest.approx(exact, rel=0.02), True)


def test_a_volume_too_large_for_a_float_is_still_finite():
    assert np.isfinite(pareto.hypervolume(np.zeros((1, 12)), np.full(12, 1e100)).value)


def test_one_objective_has_a_front_of_its_best_points():
    points = np.array([[2.0], [1.0], [1.0]])
    assert pareto.on_front(points).tolist() == [False, True, True]
    assert pareto.hypervolume(points, np.array([4.0])).value == 3
