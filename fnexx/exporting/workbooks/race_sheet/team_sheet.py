"""The page of ratings, which the driving values on the other pages follow."""

from collections.abc import Iterable, Sequence

from fnexx.common.i18n import _, pgettext
from fnexx.exporting.workbooks.pages import Page, address, area
from fnexx.exporting.workbooks.race_sheet import wording
from fnexx.exporting.workbooks.race_sheet.card import RaceCard
from fnexx.exporting.workbooks.race_sheet.layout import Frame
from fnexx.exporting.workbooks.styles import HEADING, INPUT, PROSE
from fnexx.exporting.workbooks.typeset import column_width, narrowest
from fnexx.league.races.log import ID_FIELDS
from fnexx.race.rules.driving_value import mismatch
from fnexx.race.setup import SPEEDS, WEATHERS, Compound, Entry, Venue
from fnexx.views.words import speed_name, weather_name

_HEADER_ROW = 2
_DRIVERS, _PARTS, _TYRES = 1, 8, 13
"""The first column of each block."""
_STREET, _WET = _DRIVERS + 4, _DRIVERS + 5
_GRIP, _LIFE, _FADE = (_TYRES + len(WEATHERS) + n for n in (1, 2, 3))
_PRINTED = _FADE + 1
_GAP = 8
_HEADING = HEADING.but(align="center", bold=False, phrased=True, lines=2)
_NAME = PROSE.but(lines=2)


class TeamSheet:
    """Three blocks side by side: drivers; chassis and engines; weather and tyres."""

    def __init__(self, page: Page, card: RaceCard, venue: Venue) -> None:
        self._page, self._card, self._venue = page, card, venue
        self._rows: dict[tuple[str, int], int] = {}
        self._entries = {entry.driver_id: entry for entry in card.entries}

    def write(self) -> str:
        """Returns the cells in which an import looks for changed ratings."""
        page, entries = self._page, self._entries.values()
        speeds, bonuses = (
            [_("High"), _("Medium"), _("Low")],
            [_("Street"), pgettext("wet bonus", "Wet")],
        )
        tyres = [*map(weather_name, WEATHERS), pgettext("narrow column", "Grip"), _("Life")]
        tyres.append(_("Fade"))
        self._set_columns([*speeds, *bonuses], speeds, tyres)
        page.title(wording.page_title(self._card, _("Team sheet")), _FADE)
        chassis, engines = [e.chassis for e in entries], [e.engine for e in entries]
        end = self._table("chassis", _HEADER_ROW, _PARTS, [_("Chassis"), *speeds], chassis)
        end = self._table("engines", end + 2, _PARTS, [_("Engine"), *speeds], engines)
        end = max(end, self._write_tyres(tyres))
        note = _(
            "Bold: the ratings that count at this circuit ({speed} speed). Under each weather, "
            "a tyre shows what it loses by being wrong for it."
        ).format(speed=speed_name(self._venue.speed))
        rows = range(_HEADER_ROW + 1, max(end, _HEADER_ROW + len(entries)) + 1)
        frame = Frame(page, rows, _PRINTED, [note])
        drivers = [(*e.driver, e.street, e.wet) for e in entries]
        self._table("drivers", _HEADER_ROW, _DRIVERS, [_("Driver"), *speeds, *bonuses], drivers)
        advice = _("Change a rating here and the driving values follow. The season keeps its own.")
        for row in rows:
            numbers = [it for it in page.values(area(row, 1, row, _FADE)) if isinstance(it, int)]
            page.write(row, _PRINTED, " ".join(map(str, numbers)) or None)
        frame.finish(advice=advice)
        return page.ref(area(rows[0], 1, rows[-1], _PRINTED, fixed=True))

    # Formulas for the other pages

    def has(self, entry: Entry) -> bool:
        """A sprint may have been run on other ratings."""
        return self._entries.get(entry.driver_id) == entry

    def compounds(self, entry: Entry) -> str:
        return self._tyre_columns(entry, _TYRES, _TYRES)

    def wet_bonus(self, entry: Entry) -> str:
        return self._cell("drivers", entry, _WET)

    def terms(self, entry: Entry, tyre_cell: str, weather_cell: str) -> dict[str, str]:
        """Each term of the driving value. `rain` includes the wet bonus; no weather is fine."""
        tyre, left, right = self._match(entry, tyre_cell), _TYRES + 1, _GRIP - 1
        names, costs = (self._area(row, left, row, right) for row in (_HEADER_ROW, _HEADER_ROW + 1))
        weather = f'IF({weather_cell}="",1,MATCH({weather_cell},{names},0))'
        return self._car_terms(entry) | {
            "tyre": f"INDEX({self._tyre_columns(entry, _GRIP, _GRIP)},{tyre},1)",
            "rain": f"IF({weather}=1,0,{self.wet_bonus(entry)})-INDEX({costs},1,{weather})",
            "mismatch": f"-INDEX({self._tyre_columns(entry, left, right)},{tyre},{weather})",
        }

    def value(self, entry: Entry, compound: Compound) -> str:
        """On a new set, in the weather that it is made for."""
        weather = WEATHERS.index(entry.tyres[compound].weather)
        terms = [*self._car_terms(entry).values(), self._tyre_cell(entry, compound, _GRIP)]
        if weather:
            cost = self._page.ref(address(_HEADER_ROW + 1, _TYRES + 1 + weather, fixed=True))
            terms.append(f"{self.wet_bonus(entry)}-{cost}")
        return "+".join(terms)

    def life(self, entry: Entry, compound: Compound) -> str:
        return self._tyre_cell(entry, compound, _LIFE)

    def life_of(self, entry: Entry, tyre_cell: str) -> str:
        return f"INDEX({self._tyre_columns(entry, _LIFE, _LIFE)},{self._match(entry, tyre_cell)},1)"

    def _car_terms(self, entry: Entry) -> dict[str, str]:
        speed = 1 + SPEEDS.index(self._venue.speed)
        return {
            "driver": self._cell("drivers", entry, _DRIVERS + speed),
            **({"street": self._cell("drivers", entry, _STREET)} if self._venue.street else {}),
            "chassis": self._cell("chassis", entry, _PARTS + speed),
            "engine": self._cell("engines", entry, _PARTS + speed),
        }

    def _match(self, entry: Entry, tyre_cell: str) -> str:
        return f"MATCH({_literally(tyre_cell, entry.tyres)},{self.compounds(entry)},0)"

    def _tyre_columns(self, entry: Entry, left: int, right: int) -> str:
        top = self._rows["tyre_makers", entry.tyre_maker_id]
        return self._area(top, left, top + len(entry.tyres) - 1, right)

    def _tyre_cell(self, entry: Entry, compound: Compound, column: int) -> str:
        return self._cell("tyre_makers", entry, column, down=list(entry.tyres).index(compound))

    def _cell(self, kind: str, entry: Entry, column: int, down: int = 0) -> str:
        row = self._rows[kind, getattr(entry, ID_FIELDS[kind])] + down
        return self._page.ref(address(row, column, fixed=True))

    def _area(self, top: int, left: int, bottom: int, right: int) -> str:
        return self._page.ref(area(top, left, bottom, right, fixed=True))

    # Writing

    def _set_columns(self, *blocks: list[str]) -> None:
        """Each block's figures get what their headers need, and the names share the rest."""
        figures = [[max(narrowest(label), 26) for label in labels] for labels in blocks]
        names = [
            column_width((name for kind in kinds for name in self._names(kind)), 80, 170)
            for kinds in (["drivers"], ["chassis", "engines"], ["tyre_makers"])
        ]
        room = self._page.paper.width - sum(map(sum, figures)) - _GAP * (len(blocks) - 1)
        widths = []
        for name, own in zip(names, figures, strict=True):
            widths += [name * room / sum(names), *own, _GAP]
        self._page.set_columns([*widths[:-1], 0])

    def _names(self, kind: str) -> list[str]:
        season, entries = self._card.season, self._entries.values()
        return [season.shown(kind, getattr(entry, ID_FIELDS[kind])) or "" for entry in entries]

    def _table(
        self, kind: str, top: int, left: int, labels: list[str], ratings: Sequence[Sequence[int]]
    ) -> int:
        """A row for each one of this kind, from each entry's ratings. Returns the last row."""
        page, row = self._page, top
        page.write_row(top, left, labels, _HEADING)
        in_force = {SPEEDS.index(self._venue.speed), *([len(SPEEDS)] * self._venue.street)}
        styles = [INPUT.but(bold=index in in_force) for index in range(len(labels))]
        for entry, name, values in zip(
            self._entries.values(), self._names(kind), ratings, strict=True
        ):
            if (key := (kind, getattr(entry, ID_FIELDS[kind]))) not in self._rows:
                self._rows[key] = row = row + 1
                page.write_row(row, left, [name, *values], [_NAME, *styles])
        return row

    def _write_tyres(self, labels: list[str]) -> int:
        """What the rain costs, then each maker's compounds. Returns the last row."""
        page, rules = self._page, self._card.rules
        # Not phrased: the weather on the first page is looked up among these.
        weathers = [_("Weather"), *labels[: len(WEATHERS)]]
        page.write_row(_HEADER_ROW, _TYRES, weathers, _HEADING.but(phrased=False, lines=None))
        rain = (_("Every car loses"), 0, rules.weather.light_cost, rules.weather.heavy_cost)
        page.write_row(row := _HEADER_ROW + 1, _TYRES, rain, [_NAME, *[INPUT] * len(WEATHERS)])
        for maker, tyres in self._card.makers.items():
            name = self._card.season.shown("tyre_makers", maker)
            page.write_row(row := row + 2, _TYRES, [name, *labels], _HEADING)
            self._rows["tyre_makers", maker] = row + 1
            for compound, tyre in tyres.items():
                costs = [mismatch(tyre, weather, rules) for weather in WEATHERS]
                page.write(row := row + 1, _TYRES, wording.tyre_name(compound))
                page.write_row(row, _TYRES + 1, [*costs, tyre.grip, tyre.life, tyre.fade], INPUT)
        return row


def _literally(cell: str, choices: Iterable[str]) -> str:
    """MATCH takes * and ? for wildcards, and ~ for their escape, which so must go first."""
    signs = set("".join(choices))
    for sign in filter(signs.__contains__, "~*?"):
        cell = f'SUBSTITUTE({cell},"{sign}","~{sign}")'
    return cell
