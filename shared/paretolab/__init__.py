"""What users import, and what the services share."""

# Lazy, so that the services and workers, which need only the models, load no HTTP client.
lazy from paretolab.client import Client

__all__ = ["Client"]
