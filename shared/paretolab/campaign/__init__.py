"""What is decided from a campaign's ledger: batches, budgets, edits, corrections, the front and advice."""
