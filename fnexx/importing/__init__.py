"""Importing a player's spreadsheets, which were made for human eyes.

`reader.import_file` is the one operation. It takes a file through four stages:

    cells               the file becomes a `Book` of filled cells     start at `opening.open_book`
    recognisers/layout  each sheet gives its tables, either way up    `tables.find_tables`
    recognisers/plans   each table gets a `TablePlan`: cell to field  `choosing.plan_for`
    records             its lines become the `Item`s of a `Batch`     `table_reader.read_table`

`fnexx.league.imports` then sets that batch against the season.

A new synonym for a header goes in `vocabulary`, and one for a value in
`league.roster.values`. `clues` is what the user and the season add. `own_workbooks` reads
back our own exports.

Nothing is guessed in silence: a stage raises `Unclear`, or reports what it assumed or skipped.
"""
