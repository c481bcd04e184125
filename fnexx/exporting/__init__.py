"""A season as files: workbooks, a web page and a draft for a blog."""
