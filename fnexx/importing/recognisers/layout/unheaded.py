"""Tables that no header of ours announces."""

from fnexx.common.cells import as_text
from fnexx.importing.cells.cells import is_number
from fnexx.importing.mapping import KINDS
from fnexx.importing.recognisers.layout.headers import NAMING, Glossary, headings_in
from fnexx.importing.records.shorthand import status_in
from fnexx.importing.table import Heading, Table, View
from fnexx.importing.vocabulary import word_of
from fnexx.league.roster.values import fits, is_blank


def told_table(view: View, glossary: Glossary, kind: str) -> Table | None:
    """The one whose kind and columns the user has named. It need have no header."""
    terms = glossary.by_column(view)
    if not kind or not any(term.word in NAMING for term in terms.values()):
        return None
    figures = {field.name: field for field in KINDS[kind].fields if field.is_figure}

    def is_record(row: int) -> bool:
        said = [(term.word, view.at(row, at)) for at, term in terms.items()]
        said = [(word, cell) for word, cell in said if not is_blank(cell)]
        if sound := [fits(figures[w], cell) or status_in(cell) for w, cell in said if w in figures]:
            return any(sound)
        is_title = len(said) < min(2, len(terms))
        return not is_title and not any(word_of(cell) in (word, "name") for word, cell in said)

    if (start := next(filter(is_record, view.filled), None)) is None:
        return None
    told = [at for at, term in terms.items() if term.word in figures]
    while told and len(view.rows.get(start - 1, ())) > 1 and not view.rows[start - 1].keys() & told:
        start -= 1  # a record that lacks its figures
    if not told and any(_heads_numbers(view, start, at) for at in view.rows[start].keys() - terms):
        start += 1
    has_header = len(view.within(start - 1, min(terms), max(terms))) >= min(2, len(terms))
    headings = {h.column: h for h in headings_in(view, start - 1, glossary)} if has_header else {}
    for column, term in terms.items():
        headings.setdefault(column, Heading(column, "", *term, mapped=True))
    return Table(view, start - 1, [headings[at] for at in sorted(headings)], is_told=True)


def _heads_numbers(view: View, row: int, column: int) -> bool:
    first, *others = (view.at(line, column) for line in view.between(row, row + 10))
    is_word = not (is_number(first) or is_blank(first) or status_in(first))
    return is_word and bool(others) and all(map(is_number, others))


def corner_table(view: View) -> list[Table]:
    """Names under a blank corner, and beside them columns that each have a winner."""
    top = next((row for row in view.filled if len(view.rows[row]) > 1), -2)
    columns, below = sorted(view.rows.get(top, ())), view.between(top + 1, top + 200)
    won = [at for at in columns if any(as_text(view.at(row, at)) == "1" for row in below)]
    if len(won) < 2 or not isinstance(view.at(top + 1, columns[0] - 1), str):
        return []
    races = [Heading(at, as_text(view.at(top, at)), word_of(view.at(top, at))) for at in columns]
    return [Table(view, top, [Heading(columns[0] - 1, "", "driver"), *races])]
