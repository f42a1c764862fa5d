"""The metrics service: how good a front is, and where the experiments went."""
