"""A post's preview, to copy into a blog's editor, with its pictures and its files."""

import io

from flask import Blueprint, abort, request, send_file
from werkzeug import Response

from fnexx.app.forms import Reply
from fnexx.app.transfers import offer
from fnexx.app.workspace import render, workspace
from fnexx.exporting import blog, exports
from fnexx.exporting.blog.formats import Html, Markdown, Text
from fnexx.exporting.blog.post import Figures, Picture
from fnexx.league.stored_season import StoredSeason
from fnexx.league.winter.report import winter_row

pages = Blueprint("blog", __name__, url_prefix="/seasons/<int:season_id>/blog")


@pages.get("")
def preview(season_id: int) -> str:
    with workspace().reading(season_id) as season:
        topic, has_tables = _topic(season), request.args.get("tables") != "no"
        post = blog.post_on(season, topic)
        post, stem = post if has_tables else post.without_tables(), _stem(season, topic)
        html = Html(stem, links=False)
        return render(
            "blog",
            season=season,
            topic=topic,
            has_tables=has_tables,
            has_winter=has_winter(season),
            post=post,
            html=html,
            texts={"text": Text(stem), "markdown": Markdown(stem, links=False)},
            is_picture=lambda block: isinstance(block, Picture),
            is_table=lambda block: isinstance(block, Figures),
        )


@pages.get("/<key>.png")
def picture(season_id: int, key: str) -> Response:
    from fnexx.exporting.blog.pictures import Painter

    with workspace().reading(season_id) as season:
        topic = _topic(season)
        wanted = blog.post_on(season, topic).pictures.get(key) or abort(404)
        name = Html(_stem(season, topic)).file_name(wanted)
    return send_file(io.BytesIO(Painter().png(wanted)), "image/png", download_name=name)


@pages.post("")
def download(season_id: int) -> Reply:
    with workspace().reading(season_id) as season:
        topic = _topic(season)
    made = exports.blog(
        workspace().as_seen(season_id),
        exports.Ending(request.form.get("ending", "")),
        round=topic if isinstance(topic, int) else None,
        season_review=topic == "review",
        winter=topic == "winter",
        tables=request.form.get("tables") != "no",
    )
    return offer(made.files, made.warnings)


def has_winter(season: StoredSeason) -> bool:
    return winter_row(season, finished=True) is not None


def _topic(season: StoredSeason) -> blog.Topic:
    match request.values.get("on"):
        case "review":
            return "review"
        case "winter":
            return "winter"
    return request.values.get("on", type=int) or blog.latest_round(season)


def _stem(season: StoredSeason, topic: blog.Topic) -> str:
    return exports.post_path(season, topic).stem
