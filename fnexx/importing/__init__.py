"""Reading a player's spreadsheets, made for human eyes, into checked records.

`reader.read_file` takes a file through four stages, a package each:

    formats   the file becomes a `Book` of filled cells        start at `opening.open_book`
    layout    each sheet gives its `Table`s, either way up     `tables.find_tables`
    plans     each table gets a `Plan`: cell to field          `choosing.plan_for`
    records   its lines become the `Item`s of a `Batch`        `table_reader.read_table`

`fnexx.league.importing` then sets that batch against the season.

A new synonym for a header goes in `vocabulary`, and one for a value in `league.value_words`.
`clues` is what the options and the season add. `own_workbooks` and `rule_tables` read back
what fnexx exported.

Nothing is guessed in silence: a stage raises `Unclear`, or reports what it assumed or skipped.
"""
