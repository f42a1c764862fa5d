"""The job protocol, and the two kinds of worker that run it."""
