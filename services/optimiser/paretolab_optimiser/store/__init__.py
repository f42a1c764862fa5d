"""The SQL database: the only record."""
