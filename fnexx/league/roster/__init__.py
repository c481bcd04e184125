"""A season's drivers, teams, parts and calendar: their fields, and changing them."""
