"""The off-season as data and words."""
