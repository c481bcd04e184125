"""The season as one web page that needs no other file and no network."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from fnexx.common import i18n
from fnexx.common.i18n import sentences
from fnexx.common.resources import DATA
from fnexx.common.table import plain
from fnexx.exporting.report.championship import championships
from fnexx.exporting.report.narrative import narrate
from fnexx.exporting.report.rounds import RoundReport, round_reports
from fnexx.league.stored_season import StoredSeason
from fnexx.views.board import Board, board_after
from fnexx.views.cast import Cast
from fnexx.views.results import race_heading, result_heading
from fnexx.views.words import cause_name, laps_text, weather_name

_FOLDER = DATA / "report"


def season_page(season: StoredSeason, only_round: int | None = None) -> str:
    """The whole season so far, or one round with the championships as it left them."""
    cast = Cast(season)
    numbers = sorted(season.begun) if only_round is None else [only_round]
    template = environment().get_template("page.html.jinja")
    return template.render(
        season=season,
        rounds={it.key: it for number in numbers for it in round_reports(season, cast, number)},
        whole_season=only_round is None,
        championships=championships(season, cast) if only_round is None else [],
        link="#",
        liveries=cast.liveries.values(),
        language=i18n.language(),
    )


@cache
def environment(*folders: Path) -> Environment:
    """The report's templates, and those in `folders`, which may build on them."""
    templates = Environment(
        loader=FileSystemLoader([*folders, _FOLDER], encoding="utf-8"),
        auto_reload=False,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        _=i18n._,
        pgettext=i18n.pgettext,
        inline=_inline,
        narrate=narrate,
        race_heading=race_heading,
        result_heading=result_heading,
        replay_frames=replay_frames,
        zip=zip,
    )
    templates.filters.update(
        plain=plain, sentences=lambda parts: sentences(*parts), short=_short, polyline=_polyline
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return templates


def _inline(name: str) -> Markup:
    return Markup((_FOLDER / name).read_text(encoding="utf-8"))


def _short(coordinate: float) -> str:
    return f"{round(coordinate, 2):g}"


def _polyline(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{_short(x)},{_short(y)}" for x, y in points)


def replay_frames(report: RoundReport) -> list[dict[str, Any]]:
    timeline, commentary = report.timeline, report.commentary()
    if timeline.is_finished:
        commentary[timeline.turns] += report.notes()
    # The script takes a plain word for both the style and the initial, which keeps the page small.
    tyres = {
        name: name if it.style == name else f"{it.style} {it.letters}"
        for name, it in report.tyres.items()
    }
    frames = [
        _frame(board_after(timeline, turn, report.distance), commentary.get(turn, []), tyres)
        for turn in range(len(timeline.boards))
    ]
    if report.sprint:
        frames[0]["weather"] = None  # the grid's is that of qualifying, which a sprint lacks
    return frames


def _frame(board: Board, story: list[str], tyres: dict[str, str]) -> dict[str, Any]:
    """Each car is a list, since a season has some ten thousand of them."""
    running = [
        [
            it.car,
            it.square,
            tyres.get(it.compound or "", ""),
            it.has_just_stopped,
            laps_text(it.laps_down),
        ]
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
