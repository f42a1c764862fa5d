"""The `paretolab` command, which composes the services."""
