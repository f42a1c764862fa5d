"""The metrics service."""

from paretolab.settings import Settings
from paretolab.web.app import Service


def service(settings: Settings) -> Service:
    return Service("metrics", [])
