"""Looking back at a season, as a web page."""
