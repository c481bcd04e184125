"""The workbooks that fnexx writes, laid out for paper on `pages`."""
