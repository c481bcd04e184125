"""The off-season, all of it our house rules. As in a race, the rules ask and never roll."""
