"""From a reported row to a stored experiment: checking, matching and merging."""
