"""The season as one web page that needs no other file and no network."""

from collections.abc import Iterable
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from fnexx.common import i18n
from fnexx.common.i18n import sentences
from fnexx.common.resources import DATA
from fnexx.common.table import plain
from fnexx.exporting.report.championship import championships
from fnexx.exporting.report.narrative import narrate
from fnexx.exporting.report.replay import replay_frames
from fnexx.exporting.report.rounds import RoundReport
from fnexx.league.stored_season import StoredSeason
from fnexx.views.cast import Cast

_FOLDER = DATA / "report"


def season_page(season: StoredSeason, only_round: int | None = None) -> str:
    """The whole season so far, or one round with the championships as it left them."""
    cast = Cast(season)
    numbers = sorted(season.begun) if only_round is None else [only_round]
    template = _environment().get_template("page.html.jinja")
    return template.render(
        season=season,
        rounds={number: RoundReport(season, cast, number) for number in numbers},
        whole_season=only_round is None,
        championships=championships(season, cast) if only_round is None else [],
        liveries=cast.liveries.values(),
        language=i18n.language(),
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER, encoding="utf-8"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        _=i18n._,
        pgettext=i18n.pgettext,
        inline=_inline,
        narrate=narrate,
        replay_frames=replay_frames,
        zip=zip,
    )
    environment.filters.update(
        plain=plain, sentences=lambda parts: sentences(*parts), short=_short, polyline=_polyline
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def _inline(name: str) -> Markup:
    return Markup((_FOLDER / name).read_text(encoding="utf-8"))


def _short(coordinate: float) -> str:
    return f"{round(coordinate, 2):g}"


def _polyline(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{_short(x)},{_short(y)}" for x, y in points)
