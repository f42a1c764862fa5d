"""Every instrument, by name."""

from functools import lru_cache
from pathlib import Path

from paretolab.errors import SHOWN_CHARACTERS, NotFound
from paretolab_emulator.instruments import analytic
from paretolab_emulator.instruments.base import Instrument
from paretolab_emulator.wire import Shape, Summary

_build = lru_cache(maxsize=32)(analytic.build)


class Catalogue:
    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "instruments"

    def summaries(self) -> list[Summary]:
        return [analytic.summary(name) for name in analytic.PROBLEMS]

    def find(self, name: str, shape: Shape) -> Instrument:
        if name in analytic.PROBLEMS:
            return _build(name, Shape(dim=shape.dim, objectives=shape.objectives))
        raise NotFound("no such instrument", field="name", given=name[:SHOWN_CHARACTERS], allowed=[*analytic.PROBLEMS])
