"""The reference page on a turn and its checks."""

from collections.abc import Iterator

from fnexx.common.i18n import _
from fnexx.exporting.workbooks.race_sheet.reference.lines import (
    Line,
    at_most,
    band,
    prose,
    table_row,
)
from fnexx.race.ruleset import Ruleset
from fnexx.views.words import squares_text


def turn() -> Iterator[Line]:
    yield prose(
        _(
            "Stops; then a check a car, front to back; then tyres age. Turn 1 and the turn after "
            "a safety car use the start table. A car that pitted makes no check."
        )
    )


def start(rules: Ruleset) -> Iterator[Line]:
    start, moves = rules.start, _("moves up {squares}")
    yield from _doubles(rules)
    yield table_row(band(start.great_from), moves.format(squares=squares_text(start.great_squares)))
    if start.good_from < start.great_from:
        good = moves.format(squares=squares_text(start.good_squares))
        yield table_row(band(start.good_from, start.great_from - 1), good)
    yield table_row(at_most(start.good_from - 1), _("stays"))
    yield prose(_("A move may jump a car. If its square is taken, it ends on the last free one."))


def challenge(rules: Ruleset) -> Iterator[Line]:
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
    if face := rules.checks.trouble_double:
        yield prose(_("The race leader's reply of double {face} is trouble."), face=face)


def battle(rules: Ruleset) -> Iterator[Line]:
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
