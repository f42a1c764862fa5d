"""The rules of a campaign: results, corrections, edits and the front."""
