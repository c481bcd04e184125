"""Importing a player's spreadsheets, which were made for human eyes.

`reader.import_file` is the one operation, and `reader.preview_file` its rehearsal:

    cells        the file becomes a `Book` of filled cells       start at `opening.open_book`
    recognisers  each table gets a proposed `TableMapping`       `proposing.propose`
    records      a mapping's lines become a `Batch` of `Item`s   `interpreter.Interpreter`

`fnexx.league.imports` then sets that batch against the season. A user's own mapping, from
`mapping_file` or `memory`, takes the recognisers' place.

A new synonym for a header goes in `vocabulary`, and one for a value in `league.roster.values`.
`clues` is what the user and the season add. `own_workbooks` reads back our own exports.
"""
