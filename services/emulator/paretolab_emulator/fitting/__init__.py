"""Fitting instruments to tables. Only the command line imports this: the service needs none of it."""
