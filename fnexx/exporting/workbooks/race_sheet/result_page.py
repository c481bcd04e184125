"""The result box and the player's notes, which an import reads, and the race's incidents."""

from fnexx.common.i18n import _, pgettext
from fnexx.common.names import local_name
from fnexx.exporting.workbooks.pages import Content, Page, address, area
from fnexx.exporting.workbooks.race_sheet import progress, wording
from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.exporting.workbooks.race_sheet.layout import Frame, name_widths, widest_names
from fnexx.exporting.workbooks.styles import BODY, CENTRE, CREAM, HEADER, INPUT, NOTE, TOTAL
from fnexx.exporting.workbooks.typeset import column_width, line_count, text_height
from fnexx.exporting.workbooks.workbook import TEXT, choose_from
from fnexx.league.races.causes import UNRECORDED
from fnexx.league.roster import fields
from fnexx.race.events import PitStop
from fnexx.race.outcome import STATUSES
from fnexx.season.results import Placing
from fnexx.views.results import result_heading, result_notes
from fnexx.views.story import race_story
from fnexx.views.words import cause_name, laps_text, status_name

_FIELDS = ("driver", "team", "grid", "position", "status", "cause")
_NUMBER, _DRIVER, _TEAM, _GRID, _POSITION, _STATUS, _CAUSE, _FASTEST_LAP, _ID = range(1, 10)
_TURN, _NOTE, _CAUSES = 11, 12, 13
_KEY_ROW, _HEADER_ROW = 2, 3
_FEWEST_ROWS = 22
"""Even a small field has a page of lines for notes."""
_SPARE_NOTES, _FEWEST_INCIDENTS = 1, 4
_ROUNDING = 0.01
_TOLD = NOTE.but(border="box")


def write(page: Page, card: RaceCard) -> tuple[str, str]:
    """Returns the cells of the box, header included, and of the notes."""
    season, lines = card.season, _lines(card)
    _set_columns(page, card, lines)
    heading = pgettext("after the word sprint", "Result") if card.sprint else result_heading(False)
    page.title(wording.page_title(card, heading), _NOTE)
    page.keys(_KEY_ROW, {_TURN: "turn", _NOTE: "note"})
    labels = [_(fields.RESULTS.field(name).label) for name in _FIELDS]
    fastest = pgettext("narrow column", "Fastest lap")
    page.header(_HEADER_ROW, _NUMBER, [_("No."), *labels, fastest, "id"])
    page.header(_HEADER_ROW, _TURN, [_("Turn"), pgettext("the player's own", "Notes")])
    box = range(_HEADER_ROW + 1, _HEADER_ROW + 1 + len(lines))
    for row, line in zip(box, lines, strict=True):
        page.write(row, _NUMBER, season.drivers[line.driver_id].number, TOTAL)
        _write_line(page, row, line, is_run=card.result is not None)
    _guide_typing(page, card, box)
    told, free = _incidents(card), _write_notes(page, card, box.start)
    least = free + _SPARE_NOTES + (1 + _FEWEST_INCIDENTS if told else 0)
    rows = range(box.start, max(box.stop, box.start + _FEWEST_ROWS, least))
    frame = Frame(page, rows, _CAUSES, wording.result_notes(card))
    names = [
        {
            _DRIVER: local_name(season.drivers[line.driver_id]),
            _TEAM: season.shown("teams", line.team_id) or "",
        }
        for line in lines
    ]
    frame.write_words(names, BODY)
    frame.finish(advice=wording.result_advice())
    end = _write_incidents(page, told, range(free + _SPARE_NOTES, rows.stop))
    for row in range(free, end):
        page.write_row(row, _TURN, [None, None], [INPUT, BODY.but(fill=CREAM, format=TEXT)])
    return (
        page.ref(area(_HEADER_ROW, _DRIVER, box[-1], _ID, fixed=True)),
        page.ref(area(_KEY_ROW, _TURN, end - 1, _NOTE, fixed=True)),
    )


def _set_columns(page: Page, card: RaceCard, lines: list[Placing]) -> None:
    """Once there is a result, its columns take only what they need."""
    if card.result:
        statuses = [f"{status_name(it.status)} {laps_text(it.laps_down)}".strip() for it in lines]
        causes = (cause_name(line.cause or "") for line in lines)
        status, cause = column_width(statuses, 44, 100), column_width(causes, 44, 120)
    else:
        status, cause = column_width(map(status_name, STATUSES), 60, 100), 96
    names = name_widths(card.cars, min(max(sum(widest_names(card.cars, 150)), 200), 260))
    widths = [24, *names, 42, 44, status, cause, 41, 0, 8, 34]
    page.set_columns([*widths, page.paper.width - sum(widths), 0])


def _lines(card: RaceCard) -> list[Placing]:
    if card.result:
        return list(card.result.placings)
    return [
        Placing(
            car.driver_id,
            car.team_id,
            position=None,
            status="finished" if car.qualified else "dnq",
            grid=car.grid,
        )
        for car in card.cars
    ]


def _write_line(page: Page, row: int, line: Placing, is_run: bool) -> None:
    is_open = (line.status, line.cause) == ("nc", UNRECORDED) or (line.started and not is_run)
    cells: list[Content] = [
        line.grid,
        line.position,
        None if is_open else status_name(line.status),
        cause_name(line.cause) if line.cause and not is_open else None,
        _("yes") if line.fastest_lap else None,
    ]
    status_style = CENTRE
    if line.laps_down:
        # Only in the format, so that an import still reads a plain status.
        status_style = CENTRE.but(format=f'@" {laps_text(line.laps_down)}"')
    position = (CENTRE if is_run and not is_open else INPUT).but(bold=True)
    styles = [CENTRE, position, status_style, CENTRE.but(format=TEXT), CENTRE, CENTRE]
    page.write_row(row, _GRID, [*cells, line.driver_id], styles)


def _guide_typing(page: Page, card: RaceCard, rows: range) -> None:
    def column(number: int, fixed: bool = False) -> str:
        return area(rows[0], number, rows[-1], number, fixed)

    choose_from(page.sheet, column(_STATUS), [*map(status_name, STATUSES)], only=False)
    choose_from(page.sheet, column(_FASTEST_LAP), [_("yes")], only=False)
    # In a hidden column, since a list within the drop-down can hold no comma and little text.
    fatal = (it.name for it in card.rules.trouble if it.effect in ("retire", "pile-up", "burst"))
    causes = dict.fromkeys(map(cause_name, [*fatal, "withdrawn"]))
    for row, cause in enumerate(causes, rows[0]):
        page.write(row, _CAUSES, cause)
    listed = area(rows[0], _CAUSES, rows[0] + len(causes) - 1, _CAUSES, fixed=True)
    choose_from(page.sheet, column(_CAUSE), listed, only=False)
    first = address(rows[0], _POSITION)
    given_twice = f"AND(ISNUMBER({first}),COUNTIF({column(_POSITION, fixed=True)},{first})>1)"
    page.highlight(column(_POSITION), given_twice, "F8B4B4")


def _write_notes(page: Page, card: RaceCard, row: int) -> int:
    """Each takes as many rows as it has lines, and is never cut. Returns the next free row."""
    for note, turn in progress.notes(card):
        down = line_count(note, page.width(_NOTE, _NOTE))
        page.write(row, _TURN, "Q" if turn == 0 else turn, CENTRE, down=down)
        page.write(row, _NOTE, note, BODY.but(format=TEXT), down=down)
        row += down
    return row


def _write_incidents(page: Page, told: list[str], rows: range) -> int:
    """In the last of these rows, or as many as fit in them all. Returns the first that it takes."""

    def overrun(incidents: list[str], header: int) -> bool:
        lines = line_count("\n".join(incidents), page.width(_TURN, _NOTE), _TOLD)
        return text_height(lines) > page.height(header + 1, rows[-1]) + _ROUNDING

    if not told:
        return rows.stop
    header, shown = next((row for row in reversed(rows) if not overrun(told, row)), rows[0]), told
    while told and overrun(shown, header):
        told = told[:-1]
        shown = [*told, _("The race's log has the rest.")]
    page.write(header, _TURN, _("Incidents"), HEADER, across=2)
    page.write(header + 1, _TURN, "\n".join(shown), _TOLD, across=2, down=rows[-1] - header)
    return header


def _incidents(card: RaceCard) -> list[str]:
    told = result_notes(card.season, card.number, card.sprint) if card.result else []
    if card.race and any(event.turn for event in card.events):
        # The chart has the stops, and the notes stand above.
        events = [e for e in card.events if not (isinstance(e, PitStop) or progress.is_note(e))]
        names = [card.entrants[entry.driver_id].short for entry in card.race.setup.entries]
        told += race_story(events, card.race.setup, names)
    return told
