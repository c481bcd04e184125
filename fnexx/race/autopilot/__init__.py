"""Whoever drives when the player does not, and whole races played by it at speed."""
