"""A season's races: their set-up, running them, storing them and ruling on them."""
