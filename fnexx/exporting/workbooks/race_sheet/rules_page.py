"""The reference page: three panels of rules, worded from the round's own ruleset."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from fnexx.common.i18n import _, comma_list, sentences
from fnexx.exporting.workbooks.pages import Page
from fnexx.exporting.workbooks.race_sheet import wording
from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.exporting.workbooks.styles import HEADER, HEADING, NOTE, PROSE, Style
from fnexx.exporting.workbooks.typeset import line_count, text_height
from fnexx.race.rules.pits import stop_loss
from fnexx.race.rules.safety_car import lap_length
from fnexx.race.ruleset import TROUBLE_ROWS, Ruleset
from fnexx.race.ruleset.keys import TroubleRow
from fnexx.race.setup import WEATHERS, Tyre
from fnexx.views.words import cause_name, compound_name, squares_text, turns_text, weather_name

PANEL = 24
"""A panel's width, in the units by which cells are sized."""
_TROUBLE_COLUMNS = (2, 9, 9, 2, 2)
_TYRES_ACROSS = 4
_GAP = 10
_FIRST_ROW = 3
_WIDEST_CENTRED = 3


class Line(NamedTuple):
    cells: Sequence[tuple[str, int]]
    style: Style = PROSE


Panel = dict[str, Iterator[Line]]
"""Each section's lines, by its title."""


def panels(card: RaceCard) -> list[Panel]:
    rules = card.rules
    racing = {
        _("A turn"): _turn(),
        _("Start and restart: value + 2D"): _start(rules),
        _("Challenge: value + 2D each"): _challenge(rules),
        _("Battle, at margin 0"): _battle(rules),
    }
    trouble = {
        _("Trouble: 2D, low die first"): _trouble(rules),
        _("Accidents and damage"): _accidents(rules),
    }
    planning = {
        _("Tyres: grip / life / fade"): _tyres(card),
        _("Weather"): _weather(rules),
        _("Pit stops"): _pits(rules),
        _("Safety car"): _safety_car(rules),
    }
    if rules.lapping.enabled:
        planning[_("Lapped cars")] = _lapping(rules)
    return [racing, trouble, planning]


def _turn() -> Iterator[Line]:
    yield prose(
        _(
            "Stops; then a check a car, front to back; then tyres age. Turn 1 and the turn after "
            "a safety car use the start table. A car that pitted makes no check."
        )
    )


def _start(rules: Ruleset) -> Iterator[Line]:
    start, moves = rules.start, _("moves up {squares}")
    yield from _doubles(rules)
    yield table_row(band(start.great_from), moves.format(squares=squares_text(start.great_squares)))
    if start.good_from < start.great_from:
        good = moves.format(squares=squares_text(start.good_squares))
        yield table_row(band(start.good_from, start.great_from - 1), good)
    yield table_row(at_most(start.good_from - 1), _("stays"))
    yield prose(_("A move may jump a car. If its square is taken, it ends on the last free one."))


def _challenge(rules: Ruleset) -> Iterator[Line]:
    chase, closes = rules.challenge, _("closes {squares}")
    yield prose(_("The follower may hold, with no roll. Otherwise it rolls first:"))
    yield from _doubles(rules)
    yield prose(_("At margin 1 or more, the car ahead replies. The follower's total less theirs:"))
    surge, close = (squares_text(n) for n in (chase.surge_squares, chase.close_squares))
    yield table_row(band(chase.surge_from, signed=True), closes.format(squares=surge))
    if chase.close_from < chase.surge_from:
        closing = band(chase.close_from, chase.surge_from - 1, signed=True)
        yield table_row(closing, closes.format(squares=close))
    yield table_row(band(1 - chase.lose_from, chase.close_from - 1, signed=True), _("no change"))
    yield table_row(at_most(-chase.lose_from), _grows(chase.lose_squares))
    yield prose(
        _(
            "Reaching the other's square is a duel: bare 2D each, ties rolled again. "
            "The loser goes one back."
        )
    )
    if chase.leader_rolls:
        yield prose(_("Before the challenges, the leader rolls on the start table."))
    elif face := rules.checks.trouble_double:
        yield prose(_("The race leader's reply of double {face} is trouble."), face=face)


def _battle(rules: Ruleset) -> Iterator[Line]:
    battle = rules.battle
    yield prose(_("The follower sees its roll, then waits or battles. The defender replies:"))
    if battle.escape_double:
        yield table_row(_double(battle.escape_double), _grows(battle.escape_squares))
    yield table_row(band(battle.pass_from, signed=True), _("overtakes: they swap squares"))
    if 1 - battle.lose_from < battle.pass_from:
        yield table_row(
            band(1 - battle.lose_from, battle.pass_from - 1, signed=True), _("no change")
        )
    yield table_row(at_most(-battle.lose_from), _grows(battle.lose_squares))
    if rules.challenge.team_orders:
        yield prose(_("In place of its check, a car may swap with a team-mate, without dice."))


def _doubles(rules: Ruleset) -> Iterator[Line]:
    checks = rules.checks
    if checks.trouble_double:
        yield table_row(_double(checks.trouble_double), _("trouble"))
    if checks.flying_lap_double:
        flying = _("flying lap: takes the square {count} ahead")
        yield table_row(
            _double(checks.flying_lap_double), flying.format(count=checks.flying_lap_squares)
        )


def _double(face: int) -> str:
    return _("double {face}").format(face=face)


def _grows(squares: int) -> str:
    return _("the margin grows by {count}").format(count=squares)


def _trouble(rules: Ruleset) -> Iterator[Line]:
    labels = ("", _("Trouble"), _("Effect"), "P", "SC")
    yield table_row(*labels, widths=_TROUBLE_COLUMNS, style=HEADER)
    for key, row in zip(TROUBLE_ROWS, rules.trouble, strict=True):
        cells = (
            key,
            cause_name(row.name),
            _effect(row),
            _chance(row.penalty),
            _chance(row.safety_car),
        )
        yield table_row(*cells, widths=_TROUBLE_COLUMNS, style=PROSE.but(lines=2))
    yield prose(_("P is a penalty and SC the safety car: ● always, 4+ on 1D of 4 or more."))


def _accidents(rules: Ruleset) -> Iterator[Line]:
    if face := rules.checks.trouble_double:
        yield prose(_("Double {face} in a battle or duel is an accident."), face=face)
    yield prose(
        _(
            "1D of {faces} blames the attacker, else the defender. "
            "That car rolls 2D and takes row 1-(the higher die)."
        ),
        faces=faces(1, rules.battle.attacker_blamed_up_to),
    )
    yield prose(
        _("Damage adds up and comes off the value. At {limit} an automatic car retires."),
        limit=rules.damage.retire_from,
    )
    if any(row.effect == "burst" for row in rules.trouble):
        yield prose(
            _(
                "Burst: the car goes behind the last, makes no checks and must stop first. "
                "After each pit phase that it misses, it retires on 1D of {faces}."
            ),
            faces=faces(1, rules.damage.burst_retires_up_to),
        )


def _safety_car(rules: Ruleset) -> Iterator[Line]:
    stay = rules.safety_car
    yield prose(
        _(
            "The turn's other checks are cancelled. It stays {short} on 1D of {faces}, else "
            "{long}. On each: stops, then every margin closes to 0, and no checks. "
            "A restart follows."
        ),
        short=turns_text(stay.short_turns),
        faces=faces(1, stay.short_up_to),
        long=turns_text(stay.long_turns),
    )


def _effect(row: TroubleRow) -> str:
    return {
        "none": "",
        "retire": _("retires"),
        "pile-up": _("all within {amount} retire"),
        "body-damage": _("body damage {amount}"),
        "mechanical-damage": _("mech. damage {amount}"),
        "drop": _("drops {amount}"),
        "burst": _("see Burst"),
        "tyre-wear": _("tyres age {amount}"),
    }[row.effect].format(amount=row.amount)


def _chance(likelihood: int | str) -> str:
    if isinstance(likelihood, int):
        return f"{likelihood}+" if likelihood < 6 else "6"
    return "●" if likelihood == "always" else ""


def _tyres(card: RaceCard) -> Iterator[Line]:
    makers = card.makers
    centred, marks = PROSE.but(align="center", lines=2), list(card.tyres.values())
    for first in range(0, len(marks), _TYRES_ACROSS):
        some = marks[first : first + _TYRES_ACROSS]
        widths = (PANEL - 4 * len(some), *[4] * len(some))
        yield table_row("", *(it.letters for it in some), widths=widths, style=HEADER)
        for maker, tyres in makers.items():
            own = (tyres.get(it.compound) for it in some)
            figures = (f"{it.grip}/{it.life}/{it.fade}" if it else "" for it in own)
            name = card.season.shown("tyre_makers", maker) or ""
            yield table_row(name, *figures, widths=widths, style=centred)
    cost = _("Each step wrong costs {cost}. Each turn past a set's life costs its fade again.")
    cost = cost.format(cost=card.rules.tyres.mismatch_cost)
    yield Line([(sentences(*_weathers_of_tyres(card, makers), cost), PANEL)])


def _weathers_of_tyres(card: RaceCard, makers: Mapping[int, Mapping[str, Tyre]]) -> Iterator[str]:
    for weather in WEATHERS:
        names = []
        for name, mark in card.tyres.items():
            made = {maker: own[name].weather for maker, own in makers.items() if name in own}
            whose = [
                card.season.shown("tyre_makers", it) or "" for it in made if made[it] == weather
            ]
            aside = f" ({comma_list(whose)})" if len(whose) < len(made) else ""
            words = " ".join(dict.fromkeys([mark.letters, compound_name(name)]))
            names += [words + aside] if whose else []
        if names:
            line = (
                _("For {weather}: {tyres}.")
                if weather != "fine"
                else _("For fine weather: {tyres}.")
            )
            yield line.format(weather=weather_name(weather), tyres=comma_list(names))


def _pits(rules: Ruleset) -> Iterator[Line]:
    pits, penalties = rules.pits, rules.penalties
    yield prose(
        _(
            "A stop fits any tyres and mends body damage. Cars served a turn: {cars} a team, "
            "the one ahead first. Stop back to front, with 1D for the crew:"
        ),
        cars=pits.cars_per_team,
    )
    for low, high, crew in (
        (1, pits.slow_up_to, pits.slow_squares),
        (pits.slow_up_to + 1, pits.quick_from - 1, 0),
        (pits.quick_from, 6, -pits.quick_squares),
    ):
        if low <= high:
            green, yellow = (stop_loss(rules, crew, behind) for behind in (False, True))
            loss = _("drops {green}; under the safety car {yellow}")
            yield table_row(
                faces(low, high), loss.format(green=green, yellow=yellow), widths=(3, 21)
            )
    yield prose(
        _(
            "A penalty drops the car {squares} at the next open pit lane with no safety car and "
            "no stop of its own. Each one owed at the flag drops it {unserved}."
        ),
        squares=penalties.drive_through,
        unserved=penalties.unserved,
    )


def _weather(rules: Ruleset) -> Iterator[Line]:
    change = rules.weather
    if not change.change_every:
        yield prose(_("The weather does not change during the race."))
        return
    yield prose(
        _(
            "Roll after every {turns}. When fine, 2D + the rain rating of {starts} or more brings "
            "light rain. In rain, 1D of {drier} is a step drier and {wetter} a step wetter."
        ),
        turns=turns_text(change.change_every),
        starts=change.rain_starts_from,
        drier=faces(1, change.drier_up_to),
        wetter=faces(change.wetter_from, 6),
    )


def _lapping(rules: Ruleset) -> Iterator[Line]:
    yield prose(
        _(
            "A lap is {lap} squares. At the end of a turn, a car that has newly lapped others "
            "rolls 2D against the nearest: up to {accident} is an accident, and up to {held} "
            "drops it {squares}. Under the safety car, lapped cars stay whole laps behind."
        ),
        lap=lap_length(rules),
        accident=rules.lapping.accident_up_to,
        held=rules.lapping.held_up_to,
        squares=rules.lapping.held_squares,
    )


def prose(message: str, **values: object) -> Line:
    return Line([(message.format(**values), PANEL)])


def table_row(*texts: str, widths: Sequence[int] = (7, 17), style: Style = PROSE) -> Line:
    return Line(list(zip(texts, widths, strict=True)), style)


def band(low: int, high: int | None = None, signed: bool = False) -> str:
    def number(value: int) -> str:
        return f"{value:+}" if signed and value else str(value)

    if high is None:
        return _("{low} or more").format(low=number(low))
    return _("{low} to {high}").format(low=number(low), high=number(high))


def at_most(high: int) -> str:
    return _("{high} or less").format(high=high)


def faces(low: int, high: int) -> str:
    """A run of a die's faces. A rule that is switched off has none, shown as 0."""
    if high < low:
        return "0"
    return str(low) if low == high else f"{low}–{high}"


def write(page: Page, card: RaceCard) -> None:
    content = panels(card)
    unit = ((page.paper.width + _GAP) / len(content) - _GAP) / PANEL
    page.set_columns(widths := ([*[unit] * PANEL, _GAP] * len(content))[:-1])
    page.title(wording.page_title(card, _("Rules")), len(widths))
    credit = _(
        "F-NeXX is Pontsuka's game. These rules mix the author's with house rules; "
        "the season's ruleset says which is which. 2D is the sum of two dice."
    )
    page.write(2, 1, credit, NOTE, across=len(widths))
    page.grow(2, 16)
    bottom = max(
        _write_panel(page, 1 + index * (PANEL + 1), sections)
        for index, sections in enumerate(content)
    )
    page.stretch(range(_FIRST_ROW, bottom + 1), bottom, most=16)
    page.finish(bottom, len(widths), repeat=(1, 0))


def _write_panel(page: Page, left: int, sections: Panel) -> int:
    """Returns its last row."""
    row = _FIRST_ROW
    for title, lines in sections.items():
        for line in (Line([(title, PANEL)], HEADING), *lines):
            row += _write_line(page, row, left, line)
    return row - 1


def _write_line(page: Page, row: int, column: int, line: Line) -> int:
    """The panels share their rows, so longer text merges several. Returns how many."""
    unit = page.width(column, column)
    lines = max(line_count(text, across * unit, line.style) for text, across in line.cells)
    rows = ceil(text_height(min(lines, line.style.lines or lines)) / text_height(1))
    for text, across in line.cells:
        style = line.style.but(align="center") if across <= _WIDEST_CENTRED else line.style
        page.write(row, column, text or None, style, across, rows)
        column += across
    return rows
