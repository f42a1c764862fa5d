"""What users import, and what the services share."""
