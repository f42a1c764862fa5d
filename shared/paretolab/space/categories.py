"""How far apart a parameter's categories are, by each view that their descriptors and structures give."""

import numpy as np
from numpy.typing import NDArray
lazy from scipy.spatial.distance import cdist

from paretolab.pareto import Floats
from paretolab.space.molecules import describe
from paretolab.spec import Parameter

type Indices = NDArray[np.intp]

OWN_VIEWS = 6
"""Up to so many descriptors are a view each, so that the data can tell which matter. More are one view together."""
REFERENCE = 384
"""Descriptors are ranked, and distances scaled, among at most so many categories."""


def descriptor_table(parameter: Parameter) -> Floats | None:
    """A row for each category, with columns scaled to [0, 1]. None if nothing tells the categories apart."""
    if parameter.descriptors is None:
        return None
    table = np.array([parameter.descriptors[str(value)] for value in parameter.values or ()], dtype=float)
    table = table[:, np.ptp(table, axis=0) > 0]
    return (table - table.min(axis=0)) / np.ptp(table, axis=0) if table.size else None


class Distances:
    """Each view is a squared Euclidean distance in some space, or Tanimoto's, and is 1 on average."""

    def __init__(self, parameter: Parameter) -> None:
        values = parameter.values or []
        self._table = descriptor_table(parameter)
        self._smiles = [parameter.smiles[str(value)] for value in values] if parameter.smiles else []
        reference = np.linspace(0, len(values) - 1, min(len(values), REFERENCE)).round().astype(np.intp)
        if self._smiles:
            self._sorted = np.sort([describe(self._smiles[index]).descriptors for index in reference], axis=0).T
        among = self._unscaled(reference, reference)
        self.views = len(among)
        self._scale = among.sum(axis=(1, 2), keepdims=True).clip(min=1e-12) / max(among[0].size - len(reference), 1)
        self._all = among / self._scale if len(values) <= REFERENCE else None

    def __call__(self, a: Indices, b: Indices) -> Floats:
        """(views, a, b)"""
        if self._all is not None:
            return self._all[:, a[:, None], b]
        return self._unscaled(a, b) / self._scale if len(a) and len(b) else np.empty((self.views, len(a), len(b)))

    def _unscaled(self, a: Indices, b: Indices) -> Floats:
        views = [np.zeros((len(a), len(b)))] if self._table is None and not self._smiles else []
        if self._table is not None:
            width = self._table.shape[1]
            parts = zip(
                *(np.split(self._table[one], width if width <= OWN_VIEWS else 1, axis=1) for one in (a, b)), strict=True
            )
            views += [cdist(first, second, "sqeuclidean") for first, second in parts]
        if self._smiles:
            (ranks, bits), (other_ranks, other_bits) = self._structures(a), self._structures(b)
            shared = bits @ other_bits.T
            union = bits.sum(axis=1, keepdims=True) + other_bits.sum(axis=1) - shared
            views += [cdist(ranks, other_ranks, "sqeuclidean"), 1 - shared / np.maximum(union, 1).astype(float)]
        return np.array(views)

    def _structures(self, categories: Indices) -> tuple[Floats, NDArray[np.float32]]:
        descriptors, fingerprints = zip(*(describe(self._smiles[index]) for index in categories), strict=True)
        columns = zip(self._sorted, np.transpose(descriptors), strict=True)
        ranks = [known.searchsorted(one) + known.searchsorted(one, side="right") for known, one in columns]
        return np.array(ranks, dtype=float).T, np.unpackbits(np.array(fingerprints), axis=1).astype(np.float32)
