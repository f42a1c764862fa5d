"""The names that a user's program may depend on. `python -m tests.manual.names` lists them, to keep with a release."""

import inspect
import json
import tempfile
from typing import is_typeddict

from pydantic import BaseModel
from typer.main import get_command

import paretolab
from paretolab import client, errors, limits, wire
from paretolab.settings import Settings
from paretolab.sheets import SheetOptions
from paretolab.spec import Spec
from paretolab_cli.main import app
from paretolab_cli.study.design import Study
from tests.servers import Server


def arguments(function):
    for one in inspect.signature(function).parameters.values():
        unpacked = getattr(one.annotation, "__args__", [None])[0]
        if is_typeddict(unpacked):
            yield from (f"{name}=" for name in unpacked.__annotations__)
        elif one.name != "self":
            yield f"{one.name}=" if one.kind != one.VAR_KEYWORD else "**"


def python_names():
    yield from (f"import paretolab.{name}" for name in paretolab.__all__)
    yield from (f"import paretolab.limits.{name}" for name in vars(limits) if name.isupper())
    for module in (client, errors, wire):
        for name, kind in inspect.getmembers(module, inspect.isclass):
            if kind.__module__.startswith(module.__name__) and not name.startswith("_"):
                yield f"import {module.__name__}.{name}"
                if issubclass(kind, BaseModel):
                    yield from (f"field {name}.{field}" for field in kind.model_fields)
                elif module is client:
                    yield from methods(kind)


def methods(kind):
    for name, method in inspect.getmembers(kind, inspect.isfunction):
        if name == "__init__" and kind is not client.Client:
            continue
        if name == "__init__" or not name.startswith("_"):
            yield from (f"method {kind.__name__}.{name} {one}".strip() for one in ("", *arguments(method)))


def commands(command, words="paretolab"):
    yield f"command {words}"
    yield from (f"command {words} {option}" for one in command.params for option in one.opts if option[0] == "-")
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{words} {name}")


def schema_names(schemas):
    """Fields, and the words that each may be. A model's own name is not on the wire, so it is left out."""
    for schema in schemas:
        for name, field in schema.get("properties", {}).items():
            yield f"json {name}"
            for one in (field, *field.get("anyOf", ())):
                yield from (f"json {name} {json.dumps(word)}" for word in one.get("enum", ()))


def http_names(http):
    described = http.get("/openapi.json").json()
    for path, operations in described["paths"].items():
        for method, operation in operations.items():
            query = (f"?{one['name']}" for one in operation.get("parameters", ()) if one["in"] == "query")
            yield from (f"route {method.upper()} {path}{one}" for one in ("", *query))
    files = (kind.model_json_schema() for kind in (Spec, Study, SheetOptions))
    yield from schema_names([*described["components"]["schemas"].values(), *files])
    for path in ("/", "/login", "/docs", "/healthz", "/readyz", "/metrics"):
        if http.get(path, follow_redirects=True).is_success:
            yield f"route GET {path}"
    lines = http.get("/metrics").text.splitlines()
    yield from (f"metric {line.split()[2]}" for line in lines if line.startswith("# TYPE paretolab_"))
    yield from (f"instrument {one['name']}" for one in http.get("/instruments").json()["instruments"])


def public_names(server):
    settings = (f"setting PARETOLAB_{name.upper()}" for name in Settings.model_fields)
    return {*python_names(), *commands(get_command(app)), *settings, *http_names(server.http)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as running:
        print(*sorted(public_names(running)), sep="\n")
