"""The commands that simulate: `odds`, `strategy` and `balance`."""
