"""Applying what was read from a file to a season: all of it, as one step of undo, or none."""
