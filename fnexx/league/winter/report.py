"""What a winter did. A finished one is kept with the season that it made, and never replayed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlmodel import col, select

from fnexx.common.errors import NotFound
from fnexx.common.i18n import _
from fnexx.league.stored_season import StoredSeason
from fnexx.season.winter.paddock import Paddock
from fnexx.season.winter.state import Line
from fnexx.store.packing import pack, unpack
from fnexx.store.tables import Season, WinterRow


@dataclass
class WinterReport:
    last_season: str
    next_season: str
    seed: int
    before: Paddock
    after: Paddock
    lines: Sequence[Line]
    famous: Sequence[int] = ()
    """The drivers who leave for the hall of fame."""
    new_ids: dict[int, int] = field(default_factory=dict)
    """The new drivers' ids in the league, once they have them."""

    def packed(self) -> bytes:
        paddocks = {"before": self.before.to_mapping(), "after": self.after.to_mapping()}
        return pack(vars(self) | paddocks | {"new_ids": list(self.new_ids.items())})


def winter_row(season: StoredSeason, finished: bool) -> WinterRow | None:
    """The finished winter before a season, or the one under way after it."""
    return season.session.get(WinterRow, {"season_id": season.row.id, "finished": finished})


def season_after(season: StoredSeason) -> Season | None:
    """The first that a winter has made from this one."""
    later = select(Season, WinterRow).join(WinterRow).where(WinterRow.finished)
    rows = season.session.exec(later.where(Season.id > season.row.id).order_by(col(Season.id)))
    return next((it for it, row in rows if unpack(row.content)["last_season"] == season.name), None)


def winter_before(season: StoredSeason) -> WinterReport:
    if (row := winter_row(season, finished=True)) is None:
        message = _("Season {season} did not come from an off-season.")
        raise NotFound(message.format(season=season.name))
    data = unpack(row.content)
    data |= {side: Paddock.from_mapping(data[side]) for side in ("before", "after")}
    data |= {"lines": [Line(*line) for line in data["lines"]], "new_ids": dict(data["new_ids"])}
    return WinterReport(**data)
