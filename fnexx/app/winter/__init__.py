"""The off-season in the app."""
