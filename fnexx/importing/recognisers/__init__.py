"""Guessing from its cells what a sheet holds."""
