"""The board: the line of squares, and a row for each car."""

from collections.abc import Iterator

from wcwidth import width

from fnexx.cli.play.layout import Cells, Page, aligned
from fnexx.common.i18n import _, comma_list, pgettext
from fnexx.common.narrow import narrow_line
from fnexx.common.table import printable
from fnexx.league.hand_play.line_up import LineUp
from fnexx.league.hand_play.play import HandPlay
from fnexx.race.rules.length import pit_turns
from fnexx.race.state import Car, Race
from fnexx.views.words import cause_name, turns_text, weather_name

_LONGEST_DOTTED_GAP = 3


def board(play: HandPlay, line_up: LineUp, page: Page) -> list[str]:
    race = play.weekend.state
    lines = narrow_line(_conditions(race), page.columns)
    if race.order:
        lines += _line_of_squares(play, race, line_up, page)
        header, *rows = aligned(_columns(play, race, line_up, page), page.columns)
        focus = [car.place for car in race.order if car.index in play.wall.managed]
        lines += [header, *shortened(rows, focus, page)]
    for note in _absentees(race, line_up):
        lines += narrow_line(printable(note), page.columns)
    return lines


def name_columns(cars: list[int], play: HandPlay, line_up: LineUp, page: Page) -> list[Cells]:
    """Each car's code, driver and team."""
    names = [
        page.stress(line_up.names[car]) if car in play.wall.managed else line_up.names[car]
        for car in cars
    ]
    return [
        Cells("", [_token(car, play, line_up, page) for car in cars], left=True),
        Cells(_("Driver"), names, left=True, gives_way=True),
        Cells(
            _("Team"),
            [line_up.teams[car] for car in cars],
            left=True,
            gives_way=True,
            optional=True,
        ),
    ]


def shortened(rows: list[str], focus: list[int], page: Page) -> Iterator[str]:
    """On a short screen: the rows in focus, their neighbours, and the front of the field."""
    if page.rows is None or len(rows) <= page.rows + 1:
        yield from rows
        return
    kept = {0, *(row + step for row in focus for step in (-1, 0, 1))} & {*range(len(rows))}
    others = [row for row in range(len(rows)) if row not in kept]
    kept.update(others[: max(0, page.rows - len(kept))])
    for number, row in enumerate(rows):
        if number in kept:
            yield row
        elif number - 1 in kept:
            yield "  :" if number < max(kept) else "  :  " + _("(`board` lists every car)")


def compound_label(compound: str) -> str:
    return {
        "soft": pgettext("on the board", "soft"),
        "hard": pgettext("on the board", "hard"),
        "intermediate": pgettext("on the board", "inter"),
        "wet": pgettext("on the board", "wet"),
    }[compound]


def _token(car: int, play: HandPlay, line_up: LineUp, page: Page) -> str:
    """A car's code in its team's colour, starred if it is managed."""
    return page.paint(line_up.codes[car], line_up.colours[car]) + "*" * (car in play.wall.managed)


def _conditions(race: Race) -> str:
    if race.phase == "finished":
        return _("Chequered flag")
    parts = [_("Turn {turn} of {turns}").format(turn=race.turn, turns=race.setup.venue.turns)]
    if race.phase == "racing":
        parts.append(weather_name(race.weather))
    if race.safety_car:
        parts.append(_("SAFETY CAR for {turns}").format(turns=turns_text(race.safety_car)))
    elif race.restart:
        parts.append(_("restart"))
    is_open = race.turn in pit_turns(race.setup.venue, race.setup.rules)
    return " | ".join([*parts, _("pit lane open") if is_open else _("pit lane closed")])


def _line_of_squares(play: HandPlay, race: Race, line_up: LineUp, page: Page) -> list[str]:
    """The leader first. A dot is an empty square, and a longer gap is counted."""
    lines = ["<"]
    for car in race.order:
        margin = race.margin(car) or 0
        gap = f" .{margin}." if margin > _LONGEST_DOTTED_GAP else " ." * margin
        piece = f"{gap} {_token(car.index, play, line_up, page)}"
        if width(lines[-1] + piece) > page.columns:
            lines.append(" ")
        lines[-1] += piece
    return lines


def _columns(play: HandPlay, race: Race, line_up: LineUp, page: Page) -> list[Cells]:
    cars, before = race.order, _places_a_turn_ago(play)
    gains = [before.get(car.index, car.place) - car.place for car in cars]
    tyres, life, values = zip(*(_tyre_cells(race, car) for car in cars), strict=True)
    columns = [
        Cells(_("Pos"), [str(car.place + 1) for car in cars]),
        Cells("+/-", [f"{gain:+d}" if gain else "" for gain in gains]),
        *name_columns([car.index for car in cars], play, line_up, page),
        Cells(_("Margin"), ["-", *(str(race.margin(car)) for car in cars[1:])]),
        Cells(pgettext("on the board", "Value"), values),
        Cells(pgettext("on the board", "Tyre"), tyres, left=True),
        Cells(pgettext("on the board", "Life"), life),
        Cells(pgettext("on the board", "Dmg"), [str(car.damage or "") for car in cars]),
        Cells(pgettext("on the board", "Pen"), [str(car.penalties or "") for car in cars]),
        Cells(pgettext("on the board", "Stops"), [str(car.stops or "") for car in cars]),
    ]
    if any(car.laps_down for car in cars):
        laps = [str(-car.laps_down or "") for car in cars]
        columns.append(Cells(pgettext("on the board", "Lap"), laps))
    return columns


def _tyre_cells(race: Race, car: Car) -> tuple[str, str, str]:
    """The tyres, their life and the driving value, which wait for a choice before the start."""
    if car.burst:
        return pgettext("on the board", "BURST"), "", str(car.value)
    if car.fitted_on:
        return compound_label(car.compound), str(car.life_left), str(car.value)
    if car.index not in race.on_used_tyres or race.weather != race.qualifying_weather:
        return "?", "", ""
    race.fit(car, car.compound, race.setup.rules.tyres.qualifying_wear)  # the race is a copy
    return _tyre_cells(race, car)


def _places_a_turn_ago(play: HandPlay) -> dict[int, int]:
    """The order before this turn began or, between turns, before the last one."""
    is_between = play.question is not None and play.question.purpose == "referee"
    latest = play.weekend.turn - is_between
    for event in reversed(play.weekend.events):
        if event.kind in ("grid", "turn_end") and event.turn < latest:
            return {car: place for place, (car, _square) in enumerate(event.data["squares"])}
    return {}


def _absentees(race: Race, line_up: LineUp) -> Iterator[str]:
    out = [
        _("{driver} ({cause})").format(driver=line_up.names[car.index], cause=cause_name(car.cause))
        for car in map(race.cars.__getitem__, race.retired)
        if car.cause
    ]
    if out:
        yield _("Out: {cars}").format(cars=comma_list(out))
    if slow := [line_up.names[line.car] for line in race.grid if line.position is None]:
        yield _("Not qualified: {cars}.").format(cars=comma_list(slow))
