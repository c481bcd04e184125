"""A post as data, before it has a format. Nothing here is drawn yet."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from fnexx.common.table import Column, Table
from fnexx.exporting.report.championship import Listing
from fnexx.exporting.report.charts import Chart
from fnexx.views.cast import Entrant


class Slot(NamedTuple):
    position: int
    who: Entrant
    team: str
    total: str


class Grid(NamedTuple):
    slots: Sequence[Slot]


class Scene(NamedTuple):
    """The board at one time."""

    title: str
    places: Mapping[int, int]
    """By car, from the front."""
    squares: Mapping[int, int]
    """Empty for a race on paper."""
    remarks: Mapping[int, str]


class Moment(NamedTuple):
    before: Scene
    after: Scene
    cars: Sequence[Entrant]
    stars: Collection[int]
    """The cars to pick out."""


class Heading(NamedTuple):
    text: str


class Bullets(NamedTuple):
    items: Sequence[str]


class Picture(NamedTuple):
    key: str
    """Ends its file's name."""
    title: str
    caption: str
    subject: Chart | Grid | Moment | Listing


class Figures(NamedTuple):
    """A table, and what takes its place in a post without tables."""

    listing: Listing
    instead: Picture | Bullets | None = None


Block = str | Heading | Bullets | Picture | Figures
"""A string is a paragraph."""


@dataclass(frozen=True)
class Post:
    title: str
    blocks: Sequence[Block]

    @property
    def pictures(self) -> dict[str, Picture]:
        """By key. A table's is among them, whether or not the text shows it."""
        return {it.key: it for it in self.without_tables().blocks if isinstance(it, Picture)}

    def without_tables(self) -> Self:
        blocks = (it.instead if isinstance(it, Figures) else it for it in self.blocks)
        return replace(self, blocks=[block for block in blocks if block])

    def with_charts_alone(self) -> Self:
        """Without its other pictures."""
        blocks = [
            Figures(block.listing) if isinstance(block, Figures) else block
            for block in self.blocks
            if not isinstance(block, Picture) or isinstance(block.subject, Chart)
        ]
        return replace(self, blocks=blocks)


def pictured(listing: Listing, key: str, title: str, caption: str) -> Figures:
    """The picture leaves out the columns that are empty all the way down."""
    table = listing.table
    columns = [it for it in table.columns if any(it.cell(row) for row in table.rows)]
    narrowed = Listing(Table(columns, table.rows), listing.entrants)
    return Figures(listing, Picture(key, title, caption, narrowed))


def painted_column(table: Table) -> Column | None:
    """The one that is marked with each row's team colour."""
    return next((it for it in table.columns if it.key in ("driver", "team")), None)
