"""What may be suggested: parameters, constraints and the batch under construction.

`values` are (points, parameters) in lab units, in the spec's order. A category is its index, or -1 if the spec no
longer lists it. NaN means that a parameter does not apply, or that a context is unknown.
`unit` is (points, parameters) in [0, 1]: the coordinates in which strategies search.
"""

from paretolab.space.batch import Batch
from paretolab.space.space import Space

__all__ = ["Batch", "Space"]
