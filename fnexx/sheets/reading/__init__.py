"""Reading a player's spreadsheets, made for human eyes, into checked records.

    formats      a file of any format becomes a `cells.Book`
    tables       its sheets are searched for `headers`, upright and sideways
    recognising  each table gets a `plans.Plan`: which cell feeds which field
    lines        its rows are filled in, and `asides` such as notes and totals left out
    records      values are checked, and gathered into a `Batch`

`reader.read_file` runs them in that order.
"""
