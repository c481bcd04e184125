"""Importing in the browser: a file is shown as it is read, and corrected, before it is written."""
