"""What opens over the desk, leaving the board in view, and the sheet that the flag brings."""

from collections.abc import Callable
from typing import Any

from fnexx.app.race import acts, desk
from fnexx.app.race.acts import Form
from fnexx.app.race.open_race import OpenRace
from fnexx.app.result_pages import report_context
from fnexx.app.workspace import render, workspace
from fnexx.common.errors import NotFound
from fnexx.common.i18n import _
from fnexx.common.values import Whole
from fnexx.league.hand_play import orders
from fnexx.league.hand_play.correcting import Correction
from fnexx.league.hand_play.saving import last_charge
from fnexx.race.rules.driving_value import value_terms
from fnexx.race.setup import WEATHERS
from fnexx.views.board import live_board
from fnexx.views.cast import Cast
from fnexx.views.odds import live_table
from fnexx.views.pit_wall import order_words
from fnexx.views.prompt import new_tyres
from fnexx.views.rolls import answer_words, entries
from fnexx.views.roster import value_table

Context = dict[str, Any]


def panel(race: OpenRace, name: str, asked: Form) -> str:
    if name == "finish":
        return _finish(race)
    if name not in _PANELS:
        raise NotFound(_("There is no such page."))
    return render(f"panels/{name}", race=race, **_PANELS[name](race, asked))


def _car(race: OpenRace, asked: Form) -> Context:
    weekend, index = race.weekend, acts.car_in(race.play, asked)
    car, board = weekend.live.cars[index], live_board(weekend)
    line = next((it for it in board.cars if it.car == index), None)
    is_racing = line is not None and race.play.question is not None
    standing = [it for it in race.play.wall.standing_orders(weekend) if it.car == index]
    can_be_ordered = is_racing or weekend.phase == "qualifying"
    return {
        "index": index,
        "car": car,
        "line": line,
        "cause": board.out.get(index),
        "terms": _terms(race, index, is_shod=line is not None and line.value is not None),
        "is_racing": is_racing,
        "can_be_ordered": can_be_ordered,
        "orders": [(it, order_words(it, weekend.setup.venue.turns)) for it in standing],
        "stop_turns": orders.chances_to_stop(weekend, index) if can_be_ordered else [],
        "rejoin": orders.rejoin(weekend.live, car) if is_racing else None,
        "tyres": new_tyres(weekend.live, index),
    }


def _terms(race: OpenRace, index: int, is_shod: bool) -> list[tuple[str, str | None, int]]:
    """Each term of the driving value, with where it comes from."""
    live, setup = race.weekend.live, race.weekend.setup
    car, entry = live.cars[index], setup.entries[index]
    terms = value_terms(entry, setup.venue, setup.rules, car.compound, live.weather)
    with workspace().reading(race.season_id) as season:
        table = value_table(season, entry, setup.venue, car.compound, live.weather, terms)
    losses = {
        _("Tyre fade"): sum(terms.values()) - car.damage - car.value if is_shod else 0,
        _("Body damage"): car.body_damage,
        _("Mechanical damage"): car.mechanical_damage,
    }
    return [
        *((row["term"], row["source"], row["value"]) for row in table.rows[:-1]),
        *((label, None, -loss) for label, loss in losses.items() if loss),
    ]


def _charge(race: OpenRace, asked: Form) -> Context:
    """Before a round has begun, it offers what the player chose for the last one."""
    wall = race.play.wall
    if not race.saved.is_resumed and race.play.is_unclaimed:
        with workspace().reading(race.season_id) as season:
            wall = last_charge(season, race.weekend.setup)
    teams: dict[str, list[int]] = {}
    for car in race.roster_order:
        teams.setdefault(race.saved.line_up.teams[car], []).append(car)
    return {"wall": wall, "teams": teams}


def _log(race: OpenRace, asked: Form) -> Context:
    last = race.weekend.events[-1].turn if race.weekend.events else 0
    turn = min(Whole(0, 10**6).read(asked.get("turn", last), "turn"), race.weekend.turn)
    told = entries(race.weekend, turn)
    return {"turn": turn, "lines": list(desk.lines(race.weekend, told, race.names))}


def _correction(race: OpenRace, asked: Form) -> Context:
    answers = race.weekend.answers
    number = Whole(0, len(answers) - 1).read(asked["roll"], "roll")
    if not answers[number].is_roll:
        raise NotFound(_("There is no such roll to correct."))
    found = acts.correction_in(race.play, asked) if "dice" in asked else None
    return {
        "number": number,
        "roll": answers[number],
        "dice": asked.get("dice", ""),
        "correction": found,
        **(_consequences(race, found) if found else {}),
        "in_words": lambda answer: answer_words(answer, race.names),
    }


def _consequences(race: OpenRace, found: Correction) -> Context:
    """What the corrected roll leads to, and each car that would then stand elsewhere."""
    trial = race.play.trial()
    trial.correct(found)
    outcome = desk.episode_of(trial.weekend, found.number)
    now, then = (
        {car.index: car.place + 1 for car in it.live.order} for it in (race.weekend, trial.weekend)
    )
    cars = [car for car in {**then, **now} if now.get(car) != then.get(car)]
    return {
        "outcome": desk.lines(trial.weekend, outcome, race.names),
        "moves": [(race.names[car], now.get(car), then.get(car)) for car in cars],
    }


def _odds(race: OpenRace, asked: Form) -> Context:
    if race.odds is None:
        return {"odds": None, "is_running": False, "table": None}
    odds, now = race.odds.look(), race.weekend.state
    table = odds.done and live_table(race.odds.study, odds.found, odds.done, now, race.names)
    return {"odds": odds, "is_running": odds.is_running, "table": table}


def _finish(race: OpenRace) -> str:
    with workspace().reading(race.season_id) as season:
        season.result(*race.key)  # refuses unless the flag is out
        context = report_context(season, Cast(season))
        return render("panels/finish", round=context["rounds"][race.key], **context)


_PANELS: dict[str, Callable[[OpenRace, Form], Context]] = {
    "car": _car,
    "charge": _charge,
    "referee": lambda race, asked: {"weathers": WEATHERS},
    "log": _log,
    "correction": _correction,
    "odds": _odds,
    "keys": lambda race, asked: {},
}
