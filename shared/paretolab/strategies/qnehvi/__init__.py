"""The default strategy: noisy expected hypervolume improvement, one pick at a time. See docs/engine.md."""

from paretolab.strategies.qnehvi.analyst import ModelAnalyst
from paretolab.strategies.qnehvi.strategy import propose
from paretolab.strategies.qnehvi.surrogate import size

__all__ = ["ModelAnalyst", "propose", "size"]
