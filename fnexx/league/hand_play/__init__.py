"""A race played by hand: who is asked what, standing orders, undo, and saving."""
