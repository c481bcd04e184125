"""The rules of Sea Traders: scoring, what all variants share, and one module a variant."""
