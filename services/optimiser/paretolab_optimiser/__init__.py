"""The optimiser service."""
