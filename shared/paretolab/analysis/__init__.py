"""Questions to the model that choose nothing."""
