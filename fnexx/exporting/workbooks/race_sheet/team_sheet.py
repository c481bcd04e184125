"""The ratings that feed the driving values. They lie beside the entries, off the printed page."""

from collections.abc import Sequence

from fnexx.common.i18n import _
from fnexx.exporting.workbooks.pages import Page, address, area
from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.exporting.workbooks.race_sheet.wording import tyre_name
from fnexx.exporting.workbooks.styles import BODY, HEADING, INPUT, NOTE, TITLE
from fnexx.exporting.workbooks.typeset import column_width
from fnexx.league.races.log import ID_FIELDS
from fnexx.race.rules.driving_value import mismatch
from fnexx.race.setup import COMPOUNDS, SPEEDS, WEATHERS, Entry, Venue
from fnexx.views.words import weather_name

# These rows are shared with the printed page, so no name may make one taller.
_NAME = BODY.but(lines=1)
_GAP, _RATING = 14, 50


class TeamSheet:
    """Three blocks side by side: drivers; chassis and engines; tyres and weather."""

    def __init__(self, page: Page, card: RaceCard, venue: Venue, header: int, left: int) -> None:
        self._page, self._card, self._venue = page, card, venue
        self._header = header
        self._drivers, self._parts, self._tyres = left + 1, left + 8, left + 13
        self._rows: dict[tuple[str, int], int] = {}
        self._entries = [car.entry for car in card.cars if car.entry]
        self._mismatch_row = header + 1
        self._weather_row = self._mismatch_row + len(COMPOUNDS) + 1

    def write(self) -> None:
        self._set_columns()
        page, left = self._page, self._drivers
        page.write(1, left, _("Team sheet"), TITLE, across=6)
        note = _("Not printed. Change a rating here and the driving values follow.")
        page.write(2, left, note, NOTE.but(lines=1), across=11)
        speeds = [_("High"), _("Medium"), _("Low")]
        drivers = [(*e.driver, e.street, e.wet) for e in self._entries]
        labels = [_("Driver"), *speeds, _("Street"), _("Wet")]
        self._table("drivers", self._header, left, labels, drivers)
        chassis, engines = [e.chassis for e in self._entries], [e.engine for e in self._entries]
        end = self._table("chassis", self._header, self._parts, [_("Chassis"), *speeds], chassis)
        self._table("engines", end + 2, self._parts, [_("Engine"), *speeds], engines)
        self._write_costs()
        grips = [[e.tyres[compound].grip for compound in COMPOUNDS] for e in self._entries]
        labels = [_("Grip"), *map(tyre_name, COMPOUNDS)]
        self._table("tyre_makers", self._weather_row + 3, self._tyres, labels, grips)

    # Where things are

    @property
    def head(self) -> str:
        """As wide as the ratings, so that a link to it scrolls them all into view."""
        return area(1, self._drivers, 1, self._parts + len(SPEEDS))

    @property
    def weathers(self) -> str:
        left = self._tyres + 1
        return area(self._header, left, self._header, left + len(WEATHERS) - 1, fixed=True)

    @property
    def compounds(self) -> str:
        top = self._mismatch_row
        return area(top, self._tyres, top + len(COMPOUNDS) - 1, self._tyres, fixed=True)

    def wet_bonus(self, entry: Entry) -> str:
        return self._cell("drivers", entry, self._drivers + 5)

    def terms(self, entry: Entry, tyre_cell: str, weather_cell: str) -> dict[str, str]:
        """A formula for each term of the driving value. `rain` includes the wet bonus."""
        speed = 1 + SPEEDS.index(self._venue.speed)
        tyre = f"MATCH({tyre_cell},{self.compounds},0)"
        weather = f"MATCH({weather_cell},{self.weathers},0)"
        left, maker = self._tyres + 1, self._rows["tyre_makers", entry.tyre_maker_id]
        grips = area(maker, left, maker, left + len(COMPOUNDS) - 1, fixed=True)
        right, top = left + len(WEATHERS) - 1, self._mismatch_row
        costs = area(self._weather_row, left, self._weather_row, right, fixed=True)
        mismatches = area(top, left, top + len(COMPOUNDS) - 1, right, fixed=True)
        return {
            "driver": self._cell("drivers", entry, self._drivers + speed),
            "street": self._cell("drivers", entry, self._drivers + 4),
            "chassis": self._cell("chassis", entry, self._parts + speed),
            "engine": self._cell("engines", entry, self._parts + speed),
            "tyre": f"INDEX({grips},1,{tyre})",
            "rain": f"IF({weather}=1,0,{self.wet_bonus(entry)})-INDEX({costs},1,{weather})",
            "mismatch": f"-INDEX({mismatches},{tyre},{weather})",
        }

    def _cell(self, kind: str, entry: Entry, column: int) -> str:
        return address(self._rows[kind, getattr(entry, ID_FIELDS[kind])], column, fixed=True)

    # Writing

    def _set_columns(self) -> None:
        def names(*kinds: str) -> float:
            return column_width((name for k in kinds for name in self._names(k)), 110, 300)

        widths = [3 * _GAP, names("drivers"), *[_RATING] * 5]
        widths += [_GAP, names("chassis", "engines"), *[_RATING] * 3]
        widths += [_GAP, names("tyre_makers"), *[70] * len(COMPOUNDS)]
        self._page.set_columns(widths, first=self._drivers - 1)

    def _names(self, kind: str) -> list[str]:
        season = self._card.season
        return [season.shown(kind, getattr(e, ID_FIELDS[kind])) or "" for e in self._entries]

    def _table(
        self, kind: str, top: int, left: int, labels: list[str], ratings: Sequence[Sequence[int]]
    ) -> int:
        """A row for each one of this kind, from each entry's ratings. Returns the last row."""
        page, row = self._page, top
        page.write_row(top, left, labels, HEADING.but(align="center", bold=False, lines=1))
        in_force = SPEEDS.index(self._venue.speed) if kind != "tyre_makers" else None
        styles = [INPUT.but(bold=index == in_force) for index in range(len(labels))]
        for entry, name, values in zip(self._entries, self._names(kind), ratings, strict=True):
            if (key := (kind, getattr(entry, ID_FIELDS[kind]))) not in self._rows:
                self._rows[key] = row = row + 1
                page.write_row(row, left, [name, *values], [_NAME, *styles])
        return row

    def _write_costs(self) -> None:
        page, rules, left = self._page, self._card.rules, self._tyres
        labels = [_("Wrong tyre"), *map(weather_name, WEATHERS)]
        page.write_row(self._header, left, labels, HEADING.but(align="center", bold=False))
        styles = [_NAME, *[INPUT] * len(WEATHERS)]
        for row, compound in enumerate(COMPOUNDS, self._mismatch_row):
            costs = [mismatch(compound, weather, rules) for weather in WEATHERS]
            page.write_row(row, left, [tyre_name(compound), *costs], styles)
        rain = (_("Every car loses"), 0, rules.weather.light_cost, rules.weather.heavy_cost)
        page.write_row(self._weather_row, left, rain, styles)
