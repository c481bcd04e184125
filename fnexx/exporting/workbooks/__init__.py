"""The workbooks, laid out for paper on `pages`."""
