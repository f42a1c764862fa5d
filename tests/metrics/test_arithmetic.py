import numpy as np
import pytest
from pymoo.indicators.hv import HV
from scipy.stats import gaussian_kde

from paretolab_metrics.density import density, frame
from paretolab_metrics.trace import hypervolume_trace

RNG = np.random.default_rng(0)


def on_a_sphere(count, width):
    points = np.abs(np.random.default_rng(width).normal(size=(count, width)))
    return points / np.linalg.norm(points, axis=1, keepdims=True)


@pytest.mark.parametrize("width", [2, 3, 4])
@pytest.mark.parametrize("digits", [1, 9])
def test_the_trace_agrees_with_pymoo_and_botorch(width, digits):
    import torch
    from botorch.utils.multi_objective.box_decompositions.dominated import DominatedPartitioning

    rng = np.random.default_rng(width)
    points, counts, reference = rng.random((80, width)).round(digits), rng.random(80) > 0.2, np.full(width, 0.9)
    counts[0] = True
    trace, final, rough = hypervolume_trace(points, counts, reference)
    prefixes = [points[:end][counts[:end]] for end in range(1, 81)]
    assert trace == pytest.approx([HV(ref_point=reference)(prefix) for prefix in prefixes], rel=1e-10)
    for end in (20, 79):
        boxes = DominatedPartitioning(torch.tensor(-reference), torch.tensor(-prefixes[end]))
        assert trace[end] == pytest.approx(boxes.compute_hypervolume().item())
    assert (final.value, rough) == (trace[-1], False)


def test_one_objective_traces_the_best_so_far():
    trace, *_ = hypervolume_trace(np.array([[6.0], [3], [4], [1]]), np.ones(4, dtype=bool), np.array([5.0]))
    assert trace.tolist() == [0, 2, 2, 4]


@pytest.mark.parametrize(("count", "width"), [(3000, 3), (300, 5)])
def test_a_trace_that_would_be_slow_is_close_and_says_that_it_is_an_estimate(count, width):
    points, reference = on_a_sphere(count, width), np.full(width, 1.1)
    trace, _, rough = hypervolume_trace(points, np.ones(count, dtype=bool), reference)
    ends = [10, count // 3, count]
    assert rough
    assert trace[np.subtract(ends, 1)] == pytest.approx([HV(ref_point=reference)(points[:n]) for n in ends], rel=0.02)


CLOUDS = {
    "few": RNG.random((5, 2)),
    "correlated": RNG.normal(size=(3000, 2)) @ [[1, 0.99], [0, 0.05]],
    "heavy tails": RNG.standard_t(2, size=(3000, 2)),
    "three spots": RNG.random((3, 2)).repeat(500, axis=0),
    "a front in odd units": on_a_sphere(2000, 2) * [1e-12, 1e12] + [0, 1e13],
}


@pytest.mark.parametrize("name", CLOUDS)
def test_density_is_within_a_hundredth_of_scipys_peak(name):
    points = CLOUDS[name]
    found = density(points, frame(points), 60)
    expected = gaussian_kde(points.T)(np.reshape(np.meshgrid(found.x, found.y), (2, -1))).reshape(60, 60)
    assert np.abs(found.values - expected).max() < 0.01 * expected.max()
    assert not found.widened


@pytest.mark.parametrize(
    "points", [[[0, 0]], [[0.1, 7]] * 300, [[n, 2 * n] for n in range(200)], [[1, 5], [2, 5], [3, 5]]]
)
def test_points_with_no_area_still_give_a_picture(points):
    points = np.array(points, dtype=float)
    found = density(points, frame(points), 100)
    row, column = np.unravel_index(found.values.argmax(), found.values.shape)
    cell = np.array([found.x[1] - found.x[0], found.y[1] - found.y[0]])
    assert found.widened
    assert 0.5 < found.values.sum() * cell.prod() < 1.01
    assert (np.abs(points - [found.x[column], found.y[row]]) < 2 * cell).all(axis=1).any()
