"""Following a plan down its table, to checked records and an account of what was left out."""
