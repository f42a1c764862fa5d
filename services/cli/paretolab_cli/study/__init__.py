"""`paretolab study`: many emulated or replayed campaigns, side by side."""
