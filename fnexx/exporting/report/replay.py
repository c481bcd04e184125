"""What the page's script needs to replay a race: the board on the grid and after each turn."""

from typing import Any

from fnexx.common.i18n import sentences
from fnexx.exporting.report.rounds import RoundReport
from fnexx.views.board import Board, board_after
from fnexx.views.words import cause_name, laps_text, weather_name


def replay_frames(report: RoundReport) -> list[dict[str, Any]]:
    timeline, commentary = report.timeline, report.commentary()
    if timeline.is_finished:
        commentary[timeline.turns] += report.notes()
    return [
        _frame(board_after(timeline, turn, report.distance), commentary.get(turn, []))
        for turn in range(len(timeline.boards))
    ]


def _frame(board: Board, story: list[str]) -> dict[str, Any]:
    """Each car is a list, since a season has some ten thousand of them."""
    running = [
        [it.car, it.square, it.compound or "", it.has_just_stopped, laps_text(it.laps_down)]
        for it in board.cars
    ]
    out = [[car, None, "", False, cause_name(cause)] for car, cause in board.out.items()]
    return {
        "title": board.title,
        "weather": board.weather and weather_name(board.weather),
        "safetyCar": bool(board.safety_car),
        "story": sentences(*story),
        "cars": running + out,
    }
