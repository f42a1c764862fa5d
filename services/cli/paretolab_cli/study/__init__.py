"""`paretolab study`: many emulated campaigns, side by side."""
