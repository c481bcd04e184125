"""Applying what was read from a file to a season: all of it, as one step of undo, or none.

`applying.import_batch` takes the `batch` that `fnexx.importing` read, passes it through `roster`
and then `results`, adds any warnings, and returns the `Outcome`.
"""
