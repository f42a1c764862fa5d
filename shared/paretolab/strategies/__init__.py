"""Strategies: functions from a space and its history to the next points."""
