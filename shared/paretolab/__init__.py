"""What users import, and what the services share."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from paretolab.client import Client

__all__ = ["Client"]


def __getattr__(name: str) -> "type[Client]":
    # Late, so that the services and workers, which need only the models, load no HTTP client.
    if name == "Client":
        from paretolab.client import Client

        return Client
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
