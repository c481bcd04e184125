"""Posts for a blog: a round, a season's review and a winter's news, each with its pictures."""

from pathlib import Path
from typing import Literal

from fnexx.exporting.blog.formats import FORMATS
from fnexx.exporting.blog.post import Post
from fnexx.exporting.blog.round_post import round_post
from fnexx.exporting.blog.season_post import season_post
from fnexx.exporting.blog.winter_post import winter_post
from fnexx.exporting.saving import Export
from fnexx.league.stored_season import StoredSeason

Topic = int | Literal["review", "winter"]
"""A number is a round."""


def post_on(season: StoredSeason, topic: Topic) -> Post:
    if isinstance(topic, int):
        return round_post(season, season.round(topic).round)
    return season_post(season) if topic == "review" else winter_post(season)


def latest_round(season: StoredSeason) -> int:
    return season.latest([*season.played, *season.sprinted] or season.begun)


def with_pictures(post: Post, path: Path) -> Export:
    """In the format of the path's ending, with the pictures beside it."""
    from fnexx.exporting.blog.pictures import Painter  # the app's preview needs no Pillow

    written, painter = FORMATS[path.suffix.lower()](path.stem), Painter()
    pictures = {
        path.with_name(written.file_name(it)): painter.png(it) for it in post.pictures.values()
    }
    return Export({path: written.whole(post).encode()} | pictures, painter.warnings())
