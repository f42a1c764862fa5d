"""What is kept of a campaign, whether in memory or in a database."""
