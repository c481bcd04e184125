"""The season as one web page that needs no other file and no network."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from fnexx.common import i18n
from fnexx.common.i18n import _, sentences
from fnexx.common.resources import DATA
from fnexx.common.table import plain
from fnexx.common.text import harmless, harmless_json
from fnexx.exporting.report.championship import championships
from fnexx.exporting.report.narrative import narrate
from fnexx.exporting.report.rounds import RoundReport, round_reports
from fnexx.exporting.saving import Export
from fnexx.league.stored_season import StoredSeason
from fnexx.views.board import Board, board_after
from fnexx.views.cast import Cast
from fnexx.views.results import race_heading, result_heading
from fnexx.views.words import cause_name, laps_text, weather_name

_FOLDER = DATA / "report"
_MOST_BYTES = 80_000_000


def web_page(season: StoredSeason, path: Path, only_round: int | None = None) -> Export:
    """The whole season so far, or one round with the championships as it left them."""
    cast = Cast(season)
    numbers = sorted(season.begun) if only_round is None else [only_round]
    rounds = {it.key: it for number in numbers for it in round_reports(season, cast, number)}
    context = {"season": season, "rounds": rounds, "whole_season": only_round is None, "link": "#"}
    views, abridged = _round_views(context, cast)
    if only_round is None:  # a round's own page opens on its Grand Prix, not on its sprint
        views.reverse()
    chunks = (
        environment()
        .get_template("page.html.jinja")
        .generate(
            context,
            round_views=(Markup(view.decode()) for view in views),
            championships=championships(season, cast) if only_round is None else [],
            liveries=cast.liveries.values(),
            language=i18n.language(),
        )
    )
    warning = _(
        "To keep the page small enough to open, the races up to round {round} have only their "
        "podium. Export a round alone for the whole of it."
    )
    page = b"".join(harmless(chunk).encode() for chunk in chunks)
    return Export({path: page}, [warning.format(round=max(abridged))] if abridged else [])


def _round_views(context: dict[str, Any], cast: Cast) -> tuple[list[bytes], list[int]]:
    """The latest race first, and the rounds for which no room was left.

    They are kept as bytes, since one emoji would make a string four times the size.
    """
    macros: Any = environment().get_template("round.html.jinja").make_module(context)
    views, abridged, room = [], [], _MOST_BYTES
    for key in reversed(context["rounds"]):
        report = RoundReport(context["season"], cast, *key)  # a new one, whose log is then let go
        views.append(harmless(macros.folded_view(report, in_full=room > 0)).encode())
        abridged += [key.round] * (room <= 0)
        room -= len(views[-1])
    return views, abridged


class _HarmlessTemplate(Template):
    def render(self, *args: Any, **kwargs: Any) -> str:
        return harmless(super().render(*args, **kwargs))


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
    templates.template_class = _HarmlessTemplate
    templates.globals.update(
        _=_,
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
    templates.policies |= {"json.dumps_function": _json, "json.dumps_kwargs": {}}
    return templates


def _json(data: object) -> str:
    return harmless_json(json.dumps(data, ensure_ascii=False, separators=(",", ":")))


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
