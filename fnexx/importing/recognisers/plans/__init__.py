"""What a table holds, and which of its cells feeds which field of which record."""
