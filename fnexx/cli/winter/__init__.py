"""The off-season at the terminal."""
