"""The rules of one race. No I/O, and no dice of their own: they ask for every roll."""
