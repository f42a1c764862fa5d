"""HTML: the dashboard's pages, and reports as one file."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from statistics import mean, stdev

from fastapi import Response
from jinja2 import Environment, PackageLoader, StrictUndefined

from paretolab_metrics.text import group_name, shown, titled
from paretolab_metrics.wire import RegretReport, Report

STATIC = Path(__file__).with_name("static")
# Plotly writes its own styles, and goes through an image to save a figure.
POLICY = "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; base-uri 'none'"
HEADERS = {
    "Content-Security-Policy": (
        f"{POLICY}; script-src 'self'; connect-src 'self'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
}


def _average(values: Sequence[float | None], digits: int = 4, *, with_sd: bool = False) -> str:
    known = [float(value) for value in values if value is not None]
    spread = f" \N{PLUS-MINUS SIGN} {shown(stdev(known), 2)}" if with_sd and len(known) > 1 else ""
    return shown(mean(known) if known else None, digits) + spread


def _percent(*shares: float | None) -> str:
    known = [share for share in shares if share is not None]
    return f"{mean(known):.0%}" if known else shown(None)


_templates = Environment(
    loader=PackageLoader("paretolab_metrics"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"shown": shown, "titled": titled, "average": _average}
_templates.globals |= {"group_name": group_name, "percent": _percent}


@cache
def assets() -> dict[str, Path]:
    """By name. Plotly's script comes from its package, which is found without importing it."""
    plotly = find_spec("plotly")
    assert plotly and plotly.origin
    return {path.name: path for path in (*STATIC.iterdir(), Path(plotly.origin).parent / "package_data/plotly.min.js")}


def page(template: str, status: int = 200, /, **facts: object) -> Response:
    return Response(_templates.get_template(template).render(facts), status, HEADERS, "text/html")


@cache
def _inlined() -> tuple[bytes, str]:
    """The scripts, and a policy that lets only them run. As text, each copy of them would take four times the room."""
    scripts = [assets()[name].read_bytes().replace(b"\r\n", b"\n") for name in ("plotly.min.js", "figures.js")]
    digests = (base64.b64encode(hashlib.sha256(script).digest()).decode() for script in scripts)
    policy = f"{POLICY}; script-src " + " ".join(f"'sha256-{digest}'" for digest in digests)
    return b"".join(b"<script>%b</script>" % script for script in scripts), policy


def standalone(title: str, reports: Sequence[Report | RegretReport]) -> bytes:
    """One file that needs no server and no network."""
    (scripts, policy), style = _inlined(), assets()["style.css"].read_text("utf-8")
    text = _templates.get_template("standalone.html").render(title=title, reports=reports, style=style, policy=policy)
    body, end, rest = text.encode().rpartition(b"</body>")
    return b"".join([body, scripts, end, rest])
