"""Every instrument, by name: the analytic ones, the shipped ones, and those that the lab fitted."""

import logging
import re
from functools import lru_cache
from pathlib import Path

from paretolab.errors import SHOWN_CHARACTERS, Invalid, NotFound, Unavailable
from paretolab_emulator.instruments import analytic, stored
from paretolab_emulator.instruments.base import Instrument
from paretolab_emulator.wire import Shape, Summary

SHIPPED = Path(__file__).parent / "models"
NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")

log = logging.getLogger("paretolab.emulator")
_build = lru_cache(maxsize=32)(analytic.build)


@lru_cache(maxsize=32)
def _load(path: Path, version: tuple[int, int]) -> Instrument:
    """`version` makes a file that was fitted again miss the cache."""
    return stored.load(path)


def _open(path: Path) -> Instrument:
    facts = path.stat()
    return _load(path, (facts.st_mtime_ns, facts.st_ino))


def _files(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*" + stored.SUFFIX)) if NAME.fullmatch(path.stem)}


def check_name(name: str) -> None:
    """Refuse a name that a lab's instrument cannot have."""
    if not NAME.fullmatch(name):
        raise Invalid("must be up to 64 lower-case letters, digits, - and _", field="name", given=name)
    if name in analytic.PROBLEMS or name in _files(SHIPPED):
        raise Invalid(f"{name!r} is a built-in instrument; give another name", field="name", given=name)


class Catalogue:
    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "instruments"

    def _fitted(self) -> dict[str, Path]:
        shipped = _files(SHIPPED)
        built_in = shipped.keys() | analytic.PROBLEMS.keys()
        return shipped | {name: path for name, path in _files(self.folder).items() if name not in built_in}

    def names(self) -> list[str]:
        return [*analytic.PROBLEMS, *self._fitted()]

    def summaries(self) -> list[Summary]:
        summaries = [analytic.summary(name) for name in analytic.PROBLEMS]
        for name, path in self._fitted().items():
            try:
                summaries.append(Summary(name=name, title=_open(path).card.title, kind="fitted"))
            except Unavailable as error:
                log.warning("%s", error)
        return summaries

    def find(self, name: str, shape: Shape) -> Instrument:
        if name in analytic.PROBLEMS:
            return _build(name, Shape(dim=shape.dim, objectives=shape.objectives))
        if path := self._fitted().get(name):
            return _open(path)
        raise NotFound("no such instrument", field="name", given=name[:SHOWN_CHARACTERS], allowed=[*self.names()])
