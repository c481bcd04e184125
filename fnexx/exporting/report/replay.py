"""What the page's script needs to replay a race: a frame for the grid and for each turn."""

from typing import Any

from fnexx.common.i18n import _, ngettext, sentences
from fnexx.exporting.report.rounds import RoundReport
from fnexx.race.setup import Weather
from fnexx.race.timeline import Snapshot, Timeline
from fnexx.views.words import cause_name, weather_name


def replay_frames(report: RoundReport) -> list[dict[str, Any]]:
    timeline, commentary = report.timeline, report.commentary()
    if timeline.is_finished:
        commentary[timeline.turns] += report.notes()
    return [
        {
            "title": _title(report, board),
            "weather": weather_name(_weather(timeline, board)),
            "safetyCar": board.safety_car,
            "story": sentences(*commentary.get(board.turn, [])),
            "cars": [_car(timeline, board, car) for car in timeline.order(board.turn)],
        }
        for board in timeline.boards
    ]


def _title(report: RoundReport, board: Snapshot) -> str:
    if not board.turn:
        return _("Starting grid")
    if report.timeline.is_finished and board.turn == report.timeline.turns:
        return _("Chequered flag")
    return _("Turn {turn} of {turns}").format(turn=board.turn, turns=report.distance)


def _weather(timeline: Timeline, board: Snapshot) -> Weather:
    """The grid shows the starting tyres, so it shows the start's weather, not qualifying's."""
    return timeline.boards[1].weather if timeline.turns and not board.turn else board.weather


def _car(timeline: Timeline, board: Snapshot, car: int) -> list[Any]:
    """The car, its square (None once it is out), its tyres, whether it just stopped, and a note.

    A list, since a season has some ten thousand of these.
    """
    if car not in board.squares:
        return [car, None, "", False, cause_name(timeline.retirements[car].data["cause"])]
    stints = timeline.stints.get(car, [])
    fitted = [stint for stint in stints if stint.first <= max(1, board.turn)]
    stopped = len(fitted) > 1 and fitted[-1].first == board.turn
    laps = board.laps_down.get(car)
    note = ngettext("+{count} lap", "+{count} laps", laps).format(count=laps) if laps else ""
    return [car, board.squares[car], fitted[-1].compound if fitted else "", stopped, note]
