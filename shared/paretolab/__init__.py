"""What users import, and what the services share."""

# Lazy, so that a client loads no NumPy, and a worker no HTTP client.
lazy from paretolab.client import Client
lazy from paretolab.optimiser import Optimiser

__all__ = ["Client", "Optimiser"]
