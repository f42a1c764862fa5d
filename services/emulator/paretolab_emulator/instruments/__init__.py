"""The emulated instruments. Serving them takes numpy alone, and pymoo for the analytic ones."""
