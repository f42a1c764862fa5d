"""A Gaussian kernel density on a grid, with Scott's full bandwidth matrix, as in `scipy.stats.gaussian_kde`.

In coordinates where the kernel is round, the points are binned and blurred one axis at a time.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from paretolab.pareto import Floats
from paretolab_metrics.runs import Ints

# In kernel widths. Binning and interpolating then err by at most STEP ** 2 / 3 of the peak.
STEP = 1 / 8
REACH = 5
# Points further out than this many standard deviations are summed directly, which bounds the bins.
CORE = 6
FEW = 100
MARGIN = 0.08
# The width of a kernel, as a share of the points' span, where they give it none.
VISIBLE = 0.02
FLAT = 1e-12


class Density(NamedTuple):
    x: Floats
    y: Floats
    values: Floats
    """(y, x)."""
    widened: bool


def _span(points: Floats) -> Floats:
    span, size = np.ptp(points, axis=0), np.abs(points[0])
    return np.where(span > 0, span, np.where(size > 0, size, 1.0))


def frame(points: Floats) -> Floats:
    """(axis, low and high): the points with a margin."""
    margin = MARGIN * _span(points)
    return np.column_stack([points.min(axis=0) - margin, points.max(axis=0) + margin])


def density(points: Floats, bounds: Floats, size: int, least_width: float = 0) -> Density:
    """The density of (points, 2). `least_width` is a share of the points' span."""
    x, y = np.linspace(bounds[:, 0], bounds[:, 1], size).T
    span, centre = _span(points), points.mean(axis=0)
    scaled = (points - centre) / span
    factor = len(points) ** (-1 / 6)
    variances, axes = np.linalg.eigh(scaled.T @ scaled / max(len(points) - 1, 1) * factor**2)
    least = max(least_width, VISIBLE if variances[0] <= FLAT * max(variances[1], FLAT) else 0)
    widths = np.sqrt(np.maximum(variances, least**2))
    rounded = scaled @ axes / widths
    with np.errstate(all="ignore"):
        nodes = (np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2) - centre) / span
        nodes = nodes.clip(-1e6, 1e6) @ axes / widths
        core = (np.abs(rounded) <= CORE / factor).all(axis=1) & (len(points) > FEW)
        sums = _summed(rounded[~core], nodes) + (_binned(rounded[core], nodes) if core.any() else 0)
        values = np.nan_to_num(sums / (2 * np.pi * len(points) * widths.prod()) / span[0] / span[1])
    return Density(x, y, values.reshape(size, size), bool(variances[0] < least**2))


def _summed(points: Floats, nodes: Floats) -> Floats:
    sums, (across, up) = np.zeros(len(nodes)), np.ascontiguousarray(nodes.T)
    for x, y in points:
        squares = (across - x) ** 2 + (up - y) ** 2
        close = np.flatnonzero(squares < (2 * REACH) ** 2)
        sums[close] += np.exp(-squares[close] / 2)
    return sums


def _binned(points: Floats, nodes: Floats) -> Floats:
    origin = points.min(axis=0) - REACH
    rows, columns = shape = ((points.max(axis=0) + REACH - origin) / STEP).astype(int) + 2
    bins = np.zeros(rows * columns)
    for cells, weights in _corners((points - origin) / STEP, columns):
        bins += np.bincount(cells, weights, len(bins))
    blurred = (_blur(rows) @ bins.reshape(rows, columns) @ _blur(columns)).ravel()
    places = (nodes - origin) / STEP
    inside = ((places >= 0) & (places < shape - 1)).all(axis=1)
    sums = np.zeros(len(nodes))
    for cells, weights in _corners(places[inside], columns):
        sums[inside] += blurred[cells] * weights
    return sums


def _blur(count: int) -> Floats:
    # Binning and interpolating each add a variance of STEP ** 2 / 6.
    variance = 1 - STEP**2 / 3
    steps = np.arange(count)
    kernel = np.exp(-((steps * STEP) ** 2) / (2 * variance)) / np.sqrt(variance) * (steps * STEP < 2 * REACH)
    matrix: Floats = kernel[np.abs(steps[:, None] - steps)]
    return matrix


def _corners(places: Floats, columns: int) -> Iterator[tuple[Ints, Floats]]:
    """The four cells around each place, and their bilinear weights."""
    cells = places.astype(np.int64)
    down, right = (places - cells).T
    first = cells[:, 0] * columns + cells[:, 1]
    yield first, (1 - down) * (1 - right)
    yield first + 1, (1 - down) * right
    yield first + columns, down * (1 - right)
    yield first + columns + 1, down * right
