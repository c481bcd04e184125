"""All that the race screen shows at one moment: its parts as HTML, and what its script needs."""

from collections.abc import Sequence
from typing import Any

from fnexx.app.race import desk, timing_screen
from fnexx.app.race.open_race import OpenRace
from fnexx.app.workspace import render
from fnexx.race.events import GridSet
from fnexx.season.results import RaceKey
from fnexx.views.board import Board, live_board, timing
from fnexx.views.prompt import prompt
from fnexx.views.story import turn_stories

_ON_THE_GRID = ("weather", "referee")


def screen(race: OpenRace) -> dict[str, Any]:
    play, weekend, names = race.play, race.weekend, race.names
    question, asked, board = play.question, play.asked, live_board(weekend)
    is_between_turns = question is not None and question.purpose == "referee"
    awaits_sprint = question is None and weekend.phase != "finished"
    is_on_grid = awaits_sprint or (
        weekend.turn == 1 and question is not None and question.purpose in _ON_THE_GRID
    )
    is_qualifying = weekend.phase == "qualifying"
    times = timing_screen.times(weekend) if is_qualifying or is_on_grid else []
    outcome, log = desk.latest(play, names)
    context = {
        "race": race,
        "board": board,
        "times": times,
        "timing": timing(weekend, timing_screen.run_in_hand(weekend)) if is_qualifying else None,
        "is_on_grid": is_on_grid,
        "sprint": RaceKey(race.key.round, sprint=True) if awaits_sprint else None,
        "prompt": prompt(play, names),
        "sides": desk.sides(weekend, asked) if asked else [],
        "choices": desk.choices(asked, names) if asked else [],
        "news": _news(race) if is_between_turns and not is_on_grid else [],
        "outcome": outcome,
        "log": log,
    }
    if is_qualifying:  # the cars with a time line up as they would on the grid
        timed = [it for it in times if it.best is not None]
        track = [(it.car, -place) for place, it in enumerate(timed)]
    else:
        track = [(it.car, it.square) for it in board.cars]
    return {
        "version": race.saved.version,
        "parts": {
            "status": render("race/status", **context),
            "tower": _tower(race, board, times),
            "desk": render("race/desk", **context),
        },
        "track": [{"car": car, "square": square} for car, square in track],
        "lit": _lit(race),
        "weather": weekend.live.weather,
        "isNeutralised": bool(board.safety_car),
        "isFinished": weekend.phase == "finished",
        "dice": play.dice_wanted,
        "diceGoOn": asked is None and question is not None and play.wall.dice == "all",
        "diceAreAutomatic": play.wall.dice == "auto",
        "can": {
            "play": question is not None,
            "watch": question is not None and not play.awaits_a_decision,
            "drag": question is not None and not is_qualifying,
            "rule": not awaits_sprint,
            "undo": play.can_undo,
            "redo": play.can_redo,
        },
    }


def _tower(race: OpenRace, board: Board, times: Sequence[object]) -> str:
    """Drawing it is the larger part of an answer's work, and most answers leave it as it was."""
    wall = race.play.wall
    shown = {
        "board": board,
        "times": times,
        "managed": set(wall.managed),
        "ordered": {order.car for order in wall.standing_orders(race.weekend)},
    }
    if shown != race.tower[0]:
        race.tower = shown, render("race/tower", race=race, **shown)
    return race.tower[1]


def _lit(race: OpenRace) -> list[int]:
    """The cars of the question or, for a spectator, of what has just happened."""
    if asked := race.play.asked:
        cars = asked.options if asked.purpose == "first_in" else (asked.car, asked.other)
    elif race.weekend.events and race.play.question and race.play.question.purpose != "referee":
        cars = race.weekend.events[-1].car, getattr(race.weekend.events[-1], "other", None)
    else:
        return []
    return [car for car in cars if isinstance(car, int)]


def _news(race: OpenRace) -> list[str]:
    """The story of the turn that has just ended, which is told against the turn before."""
    weekend = race.weekend
    recent = [e for e in weekend.events if e.turn >= weekend.turn - 2 or isinstance(e, GridSet)]
    return turn_stories(recent, weekend.setup, race.names).get(weekend.turn - 1, [])
