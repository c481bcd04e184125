"""The rows among results that tell of a race as a whole: Weather, Finishers, Pole."""

import re
import unicodedata
from functools import lru_cache

from fnexx.common.i18n import _
from fnexx.importing.cells.cells import Cell
from fnexx.importing.recognisers.layout.headings import Heading
from fnexx.importing.recognisers.layout.tables import Table
from fnexx.importing.recognisers.plans.plan import fits
from fnexx.importing.recognisers.plans.result_shorthand import status_in
from fnexx.importing.recognisers.plans.result_statuses import status_announced
from fnexx.importing.recognisers.vocabulary import undecorated, word_of
from fnexx.league.roster import fields
from fnexx.league.roster.values import as_text

_POSITION = fields.RESULTS.field("position")
_VENUE = ("circuit", "race")
_WORDS = (*_VENUE, "date", "country", "laps", "turns", "length_km", "grid", "fastest_lap")
_FACT = re.compile(
    r"(no\.?|number|#) of .+|(total |cars )?(finishe(rs|d)|classified|starters|runners|entries)"
    r"|weather|conditions|pole( position|-? ?sitter)?|pp|(race )?winners?|safety cars?|sc"
    r"|entrants|lead changes|pit stops|notes?|remarks|comments?"
    r"|.*(台数|回数|者数)|(完走|出走|参加|リタイ[アヤ])数|完走率?"
    r"|天[候気]|路面|ポール(ポジション)?|優勝者?|セーフティー?カー|備考|メモ"
)


def fact_rows(table: Table, key: Heading) -> dict[int, str]:
    """By their labels in a column of drivers or of positions, with the reason for the report."""
    rows, view, team = [], table.view, table.first("team")
    for row in table.body:
        label, place = view.shown(row, key.column)
        if key.word == "position":
            is_fact = _is_fact(label) and not fits(_POSITION, label) and not status_in(label)
        else:
            # Date is also a surname, so a line with a team of its own is a driver's.
            has_team = team and view.at(row, team.column) and view.place(row, team.column) != place
            counts = status_announced(label) not in ("", "finished")
            is_fact = (counts or _is_fact(label)) and not has_team
        if is_fact:
            rows.append(row)
    return dict.fromkeys(rows, _("about the race, not a driver's result"))


def second_header(table: Table, key: Heading) -> dict[int, str]:
    """A row of circuits or dates right under a grid's rounds, beside no name."""
    row = table.row + 1
    are_results = any(status_in(c) or as_text(c).isdecimal() for c in table.cells(row).values())
    is_unnamed = row in table.body[:1] and table.view.at(row, key.column) is None
    return {row: _("a note or a heading")} if is_unnamed and not are_results else {}


def circuit_under(table: Table, key: Heading, heading: Heading) -> str:
    """Of a round, from a row of circuits between the header and the first entry."""
    view, beneath = table.view, range(table.row + 1, min(table.body, default=0))
    venues = (row for row in beneath if word_of(view.at(row, key.column) or "circuit") in _VENUE)
    cells = (view.at(row, heading.column) for row in venues)
    return next((cell for cell in cells if isinstance(cell, str) and not cell[0].isdigit()), "")


@lru_cache(maxsize=512)
def _is_fact(label: Cell | None) -> bool:
    text = unicodedata.normalize("NFKC", undecorated(as_text(label))).casefold().rstrip(": ")
    return word_of(label) in _WORDS or bool(_FACT.fullmatch(text))
