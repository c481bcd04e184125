"""The race screen: what it shows, what can be done on it, and its routes."""
