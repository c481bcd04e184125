"""The winter between two seasons."""
