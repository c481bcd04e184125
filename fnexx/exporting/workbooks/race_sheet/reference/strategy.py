"""The reference page on tyres, weather, stops and traffic."""

from collections.abc import Iterator

from fnexx.common.i18n import _
from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.exporting.workbooks.race_sheet.reference.lines import Line, faces, prose, table_row
from fnexx.exporting.workbooks.styles import BODY, HEADER
from fnexx.race.rules.pits import stop_loss
from fnexx.race.rules.safety_car import lap_length
from fnexx.race.ruleset import Ruleset
from fnexx.race.setup import COMPOUNDS
from fnexx.views.words import compound_name, turns_text


def tyres(card: RaceCard) -> Iterator[Line]:
    makers = {car.entry.tyre_maker_id: car.entry.tyres for car in card.cars if car.entry}
    widths, centred = (8, 4, 4, 4, 4), BODY.but(align="center", lines=2)
    if makers:
        yield table_row("", *(name[0].upper() for name in COMPOUNDS), widths=widths, style=HEADER)
    for maker, tyres in makers.items():
        figures = ("/".join(map(str, tyres[compound])) for compound in COMPOUNDS)
        name = card.season.shown("tyre_makers", maker) or ""
        yield table_row(name, *figures, widths=widths, style=centred)
    yield prose(
        _(
            "S {soft} and H {hard} are for fine weather, I {intermediate} for light rain, "
            "W {wet} for heavy. Each step wrong costs {cost}. "
            "Each turn past a set's life costs its fade again."
        ),
        **{compound: compound_name(compound) for compound in COMPOUNDS},
        cost=card.rules.tyres.mismatch_cost,
    )


def pits(rules: Ruleset) -> Iterator[Line]:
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


def weather(rules: Ruleset) -> Iterator[Line]:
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


def lapping(rules: Ruleset) -> Iterator[Line]:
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
