"""Where the tables stand on a sheet, how they are headed and what is written around them."""
