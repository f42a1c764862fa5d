"""Campaign files, in YAML or JSON."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from paretolab.decoding import decode
from paretolab.errors import Invalid
from paretolab.fields import parse
from paretolab.spec import Spec


class _Constructor(SafeConstructor):
    """JSON has no dates, so a campaign or a lot named 2026-03-01 is text."""


_Constructor.add_constructor("tag:yaml.org,2002:timestamp", SafeConstructor.construct_yaml_str)


def load_spec(path: str | Path) -> Spec:
    """The campaign that a file states."""
    return parse(Spec, load_document(path))


def spec_fields(spec: Spec | Mapping[str, object] | str | Path) -> dict[str, Any]:
    """Those that a spec states, whether it is an object, a dict or a file."""
    if isinstance(spec, Spec):
        return spec.model_dump(exclude_unset=True, include=set(Spec.model_fields))
    return load_document(spec) if isinstance(spec, str | Path) else dict(spec)


def load_document(path: str | Path) -> dict[str, Any]:
    """The fields of a `.json` file, or of a YAML 1.2 file: there `1e-3` is a number, and `no` and `on` are text."""
    try:
        document = (_json if Path(path).suffix.lower() == ".json" else _yaml)(decode(read_file(path)))
    except MarkedYAMLError as error:
        raise Invalid(f"{path}, line {error.problem_mark.line + 1}: {error.problem}") from None
    except (YAMLError, ValueError, RecursionError) as error:
        raise Invalid(f"{path} cannot be read as YAML or JSON: {error}") from None
    if not isinstance(document, dict):
        raise Invalid(f"{path} must hold fields by name, such as `parameters` and `objectives`")
    return document


def read_file(path: str | Path) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise Invalid(f"cannot read {path}: {error.strerror}") from None


def _yaml(text: str) -> object:
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _Constructor
    return yaml.load(text)


def _json(text: str) -> object:
    return json.loads(text, object_pairs_hook=_unrepeated)


def _unrepeated(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f"found duplicate key {name!r}")
        fields[name] = value
    return fields
