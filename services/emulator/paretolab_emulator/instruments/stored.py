"""A fitted instrument as one `.npz` file: its arrays, and a JSON record of all else. Nothing is pickled."""

import dataclasses
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import JsonValue

from paretolab.drafts import drafting
from paretolab.errors import Invalid, Unavailable
from paretolab.fields import Model
from paretolab.spec import Spec
from paretolab_emulator.instruments.base import Instrument
from paretolab_emulator.instruments.crabnet import CrabNet, Output, Wobble
from paretolab_emulator.instruments.surrogates import Ensemble, Process, Scatter, Surrogate, TableModel, Trees
from paretolab_emulator.wire import Card, KnownFront

SUFFIX = ".npz"
_PARTS = {
    part.__name__: part for part in (CrabNet, Ensemble, Output, Process, Scatter, Surrogate, TableModel, Trees, Wobble)
}


class _Record(Model):
    card: Card
    spec: Spec
    front: KnownFront
    model: JsonValue


@dataclass(frozen=True)
class Fitted:
    card: Card
    spec: Spec
    front: KnownFront
    model: TableModel | CrabNet

    def save(self, folder: Path) -> Path:
        arrays: dict[str, Any] = {}
        record = _Record(card=self.card, spec=self.spec, front=self.front, model=_pack(self.model, arrays))
        arrays["record"] = np.frombuffer(record.model_dump_json(exclude_unset=True).encode(), dtype=np.uint8)
        path = folder / (self.card.name + SUFFIX)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with drafting(path) as file:
                np.savez_compressed(file, allow_pickle=False, **arrays)
            return path
        except OSError as error:
            raise Invalid(f"cannot write {path}: {error.strerror}") from None


def load(path: Path) -> Instrument:
    """The instrument in a file, under the file's name."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            record = _Record.model_validate_json(arrays["record"].tobytes())
            model = _unpack(record.model, arrays)
    except OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile, zlib.error:
        raise Unavailable(f"{path.name} is not a readable instrument; fit it again", code="unreadable") from None
    card = record.card.model_copy(update={"name": path.stem})
    return Instrument(card, record.spec, partial(model, record.spec), lambda: record.front)


def _pack(part: Any, arrays: dict[str, Any]) -> JsonValue:
    """A model as JSON, in which each array is its name among `arrays`."""
    if isinstance(part, np.ndarray):
        name = f"array{len(arrays)}"
        arrays[name] = part
        return name
    if isinstance(part, tuple):
        return [_pack(one, arrays) for one in part]
    if dataclasses.is_dataclass(part):
        return {type(part).__name__: {name: _pack(one, arrays) for name, one in vars(part).items()}}
    number: JsonValue = part
    return number


def _unpack(packed: Any, arrays: Mapping[str, Any]) -> Any:
    if isinstance(packed, str):
        return arrays[packed]
    if isinstance(packed, list):
        return tuple(_unpack(one, arrays) for one in packed)
    if isinstance(packed, dict):
        [(kind, fields)] = packed.items()
        return _PARTS[kind](**{name: _unpack(one, arrays) for name, one in fields.items()})
    return packed
