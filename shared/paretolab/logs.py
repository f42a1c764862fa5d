"""Logs as JSON lines, each with the id of the request that caused it."""

import logging
import sys
from contextvars import ContextVar

from pythonjsonlogger.json import JsonFormatter

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


def _add_request_id(record: logging.LogRecord) -> bool:
    record.request_id = request_id.get()
    return True


def log_as_json(level: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    names = {"levelname": "level", "name": "logger"}
    formatter = JsonFormatter(["levelname", "name", "message"], rename_fields=names, timestamp=True)
    handler.setFormatter(formatter)
    handler.addFilter(_add_request_id)
    # Libraries stay at warnings: below that, some of them log addresses and statements with their values.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in ("paretolab", "paretolab_optimiser", "paretolab_emulator", "paretolab_metrics", "paretolab_cli"):
        logging.getLogger(name).setLevel(level)
