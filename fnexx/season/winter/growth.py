"""The roll that moves a rating, for makers and drivers alike."""

from fnexx.season.winter.paddock import Rated
from fnexx.season.winter.scale import Scale
from fnexx.season.winter.state import Purpose, Steps, Terms, Winter

_MOST_POINTS_RULED = 3


def grow(
    winter: Winter,
    purpose: Purpose,
    who: Rated,
    scale: Scale,
    limits: tuple[int, int],
    terms: Terms,
    **facts: int | None,
) -> Steps[None]:
    """`limits` are the highest total that goes down, and the lowest that goes up."""
    down_up_to, up_from = limits

    def change(total: int) -> int:
        return scale.move(who.rating, (total >= up_from) - (total <= down_up_to))

    most = _MOST_POINTS_RULED * scale.point
    allowed = range(-most, most + 1)
    told = facts | {"rating": who.rating, "limits": limits}
    who.shift((yield from winter.roll(purpose, who, 2, change, allowed, terms, **told)))
