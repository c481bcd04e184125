"""The first page: the circuit, the entries with their driving values, and qualifying.

The ratings that feed those values lie beside the entries, off the printed page, on a `TeamSheet`.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from fnexx.common.i18n import _, pgettext
from fnexx.exporting.workbooks.pages import Content, Page, address, area
from fnexx.exporting.workbooks.race_sheet import wording
from fnexx.exporting.workbooks.race_sheet.card import Car, RaceCard
from fnexx.exporting.workbooks.race_sheet.layout import Frame, name_widths, widest_names
from fnexx.exporting.workbooks.race_sheet.wording import tyre_name
from fnexx.exporting.workbooks.styles import (
    BODY,
    CENTRE,
    HEADER,
    HEADING,
    INPUT,
    NOTE,
    TITLE,
    TOTAL,
    Style,
)
from fnexx.exporting.workbooks.typeset import column_width
from fnexx.exporting.workbooks.workbook import Formula, choose_from
from fnexx.league.races.log import ID_FIELDS
from fnexx.race.events import PRE_QUALIFYING
from fnexx.race.rules.driving_value import mismatch, value_terms
from fnexx.race.setup import SPEEDS, WEATHERS, Entry, Venue
from fnexx.views.words import weather_name

# These rows are shared with the printed page, so no name may make one taller.
_NAME = BODY.but(lines=1)
_GAP, _RATING = 14, 50
_WEATHER_ROW, _GROUP_ROW, _HEADER_ROW = 3, 5, 6
_FAILED = "×"
_PRE_QUALIFYING = f"attempt {PRE_QUALIFYING}"
_LINK = CENTRE.but(border="none", align="right", underline=True, colour="1F4E9E")
_TERM = CENTRE.but(format="0;-0;")


def _literally(cell: str, choices: Iterable[str]) -> str:
    """MATCH takes * and ? for wildcards, and ~ for their escape, which so must go first."""
    signs = set("".join(choices))
    for sign in filter(signs.__contains__, "~*?"):
        cell = f'SUBSTITUTE({cell},"{sign}","~{sign}")'
    return cell


class TeamSheet:
    """Three blocks side by side: drivers; chassis and engines; tyres and weather."""

    def __init__(self, page: Page, card: RaceCard, venue: Venue, header: int, left: int) -> None:
        self._page, self._card, self._venue = page, card, venue
        self._header = header
        self._drivers, self._parts, self._tyres = left + 1, left + 8, left + 13
        self._rows: dict[tuple[str, int], int] = {}
        self._entries = [car.entry for car in card.cars if car.entry]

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
        self._write_tyres()

    # Where things are

    @property
    def head(self) -> str:
        """As wide as the ratings, so that a link to it scrolls them all into view."""
        return area(1, self._drivers, 1, self._parts + len(SPEEDS))

    @property
    def weathers(self) -> str:
        left = self._tyres + 1
        return area(self._header, left, self._header, left + len(WEATHERS) - 1, fixed=True)

    def compounds(self, entry: Entry) -> str:
        return self._tyre_columns(entry, 0, 0)

    def wet_bonus(self, entry: Entry) -> str:
        return self._cell("drivers", entry, self._drivers + 5)

    def terms(self, entry: Entry, tyre_cell: str, weather_cell: str) -> dict[str, str]:
        """A formula for each term of the driving value. `rain` includes the wet bonus."""
        speed = 1 + SPEEDS.index(self._venue.speed)
        tyre = f"MATCH({_literally(tyre_cell, entry.tyres)},{self.compounds(entry)},0)"
        weather = f"MATCH({weather_cell},{self.weathers},0)"
        row, count = self._header + 1, len(WEATHERS)
        costs = area(row, self._tyres + 1, row, self._tyres + count, fixed=True)
        mismatches = self._tyre_columns(entry, 1, count)
        grips = self._tyre_columns(entry, count + 1, count + 1)
        return {
            "driver": self._cell("drivers", entry, self._drivers + speed),
            "street": self._cell("drivers", entry, self._drivers + 4),
            "chassis": self._cell("chassis", entry, self._parts + speed),
            "engine": self._cell("engines", entry, self._parts + speed),
            "tyre": f"INDEX({grips},{tyre},1)",
            "rain": f"IF({weather}=1,0,{self.wet_bonus(entry)})-INDEX({costs},1,{weather})",
            "mismatch": f"-INDEX({mismatches},{tyre},{weather})",
        }

    def _tyre_columns(self, entry: Entry, first: int, last: int) -> str:
        top, left = self._rows["tyre_makers", entry.tyre_maker_id], self._tyres
        return area(top, left + first, top + len(entry.tyres) - 1, left + last, fixed=True)

    def _cell(self, kind: str, entry: Entry, column: int) -> str:
        return address(self._rows[kind, getattr(entry, ID_FIELDS[kind])], column, fixed=True)

    # Writing

    def _set_columns(self) -> None:
        def names(*kinds: str) -> float:
            return column_width((name for k in kinds for name in self._names(k)), 110, 300)

        widths = [3 * _GAP, names("drivers"), *[_RATING] * 5]
        widths += [_GAP, names("chassis", "engines"), *[_RATING] * 3]
        widths += [_GAP, names("tyre_makers"), *[70] * (len(WEATHERS) + 1)]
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
        in_force = SPEEDS.index(self._venue.speed)
        styles = [INPUT.but(bold=index == in_force) for index in range(len(labels))]
        for entry, name, values in zip(self._entries, self._names(kind), ratings, strict=True):
            if (key := (kind, getattr(entry, ID_FIELDS[kind]))) not in self._rows:
                self._rows[key] = row = row + 1
                page.write_row(row, left, [name, *values], [_NAME, *styles])
        return row

    def _write_tyres(self) -> None:
        """What the rain costs, then each maker's compounds with their grip and their mismatch."""
        page, rules, left = self._page, self._card.rules, self._tyres
        heading, inputs = HEADING.but(align="center", bold=False, lines=1), [INPUT] * len(WEATHERS)
        page.write_row(self._header, left, [_("Weather"), *map(weather_name, WEATHERS)], heading)
        rain = (_("Every car loses"), 0, rules.weather.light_cost, rules.weather.heavy_cost)
        page.write_row(self._header + 1, left, rain, [_NAME, *inputs])
        row = self._header + 3
        for entry, maker in zip(self._entries, self._names("tyre_makers"), strict=True):
            if ("tyre_makers", entry.tyre_maker_id) in self._rows:
                continue
            page.write(row, left, maker, heading)
            page.write(row, left + 1, _("Wrong tyre"), heading, across=len(WEATHERS))
            page.write(row, left + 1 + len(WEATHERS), _("Grip"), heading)
            self._rows["tyre_makers", entry.tyre_maker_id] = row = row + 1
            for compound, tyre in entry.tyres.items():
                costs = [mismatch(tyre, weather, rules) for weather in WEATHERS]
                page.write_row(
                    row, left, [tyre_name(compound), *costs, tyre.grip], [_NAME, *inputs, INPUT]
                )
                row += 1
            row += 1


class GridPage:
    """Its columns are known by key; other pages ask it where a car's cells are."""

    def __init__(self, page: Page, card: RaceCard) -> None:
        self._page, self._card = page, card
        self._rows = {car: row for row, car in enumerate(card.cars, _HEADER_ROW + 1)}
        self._terms = _term_labels(card.venue)
        self._attempts = _attempt_labels(card)
        self._labels = {
            "number": _("No."),
            "name": _("Driver"),
            "team": _("Team"),
            "wet": _("Wet bonus"),
            "maker": _("Maker"),
            "compound": _("Tyre"),
            **self._terms,
            "value": pgettext("driving value", "Value"),
            **self._attempts,
            "grid": _("Grid"),
        }
        self._columns = {key: column for column, key in enumerate(self._labels, start=1)}
        sessions = card.session_weather
        self._weather = sessions.get(1) or sessions.get(0) or "fine"
        self._weather_cell = address(_WEATHER_ROW, self._columns["team"], fixed=True)

    def link(self, car: Car, key: str) -> Formula:
        """For another page, a cell that follows this car's `grid` or `value`."""
        cell = self._page.ref(self._address(car, key))
        known = car.grid if key == "grid" else self._value(car)
        return Formula(f'IF(ISNUMBER({cell}),{cell},"")', "" if known is None else known)

    def slot(self, car: Car) -> Content:
        """For the sprint's pages, which have cars of their own: the same driver's grid slot."""
        twin = next((own for own in self._card.cars if own.driver_id == car.driver_id), None)
        return car.grid or (self.link(twin, "grid") if twin else None)

    def lookup(self, slot: int) -> str:
        """For another page, a formula for the name of the driver in a grid slot."""
        top, bottom = _HEADER_ROW + 1, _HEADER_ROW + len(self._rows)
        names, slots = (
            self._page.ref(area(top, self._columns[name], bottom, self._columns[name], fixed=True))
            for name in ("name", "grid")
        )
        match = f"MATCH({slot},{slots},0)"
        return f'IF(ISNA({match}),"",INDEX({names},{match}))'

    def write(self) -> None:
        page, card, last = self._page, self._card, len(self._columns)
        self._set_columns()
        self._write_head()
        rows = range(_HEADER_ROW + 1, _HEADER_ROW + 1 + len(self._rows))
        frame = Frame(page, rows, last, wording.grid_notes(card))
        name, team, maker = (self._columns[key] for key in ("name", "team", "maker"))
        words = [{name: car.name, team: car.team, maker: self._maker(car)} for car in card.cars]
        for car in card.cars:
            self._write_entry(car)
        frame.write_words(words)
        if card.venue and any(car.entry for car in card.cars):
            self._write_values(TeamSheet(page, card, card.venue, _HEADER_ROW, last + 1))
        page.sheet.freeze_panes = address(rows.start, 1)
        frame.finish(repeated_columns=name)

    def _set_columns(self) -> None:
        widths = {key: _narrowest(label) for key, label in self._labels.items()}
        widths |= dict.fromkeys(self._attempts, 31 if len(self._attempts) < 5 else 24)
        widths["maker"] = column_width(map(self._maker, self._card.cars), 40, 66)
        widths["compound"] = column_width(map(tyre_name, self._card.tyres), 40, 100)
        widths["name"] = widths["team"] = 0
        spare = self._page.paper.width - sum(widest_names(self._card.cars, 300))
        for key in sorted(widths, key=lambda key: len(self._labels[key])):
            # While the names can spare it, a header gets one line.
            roomy = widths | {key: column_width([self._labels[key]], widths[key], 100)}
            if widths[key] and sum(roomy.values()) <= spare:
                widths = roomy
        room = self._page.paper.width - sum(widths.values())
        widths["name"], widths["team"] = name_widths(self._card.cars, room)
        self._page.set_columns(widths.values())

    def _write_head(self) -> None:
        page, card, columns = self._page, self._card, self._columns
        last, team = len(columns), columns["team"]
        page.title(card.title, columns["value"] - 1)
        page.write(2, 1, wording.circuit_facts(card), NOTE.but(lines=2), across=last)
        page.write(_WEATHER_ROW, 1, _("Weather for the values"), HEADER, across=team - 1)
        page.write(_WEATHER_ROW, team, weather_name(self._weather), INPUT)
        ticks = NOTE.but(align="right", vertical="center")
        page.write(_WEATHER_ROW, team + 1, wording.weather_ticks(card), ticks, last - team)
        page.grow(_WEATHER_ROW, 16)
        page.grow(_WEATHER_ROW + 1, 4)
        order = _("Entries in grid order") if card.has_grid else _("Entries in running order")
        groups = {
            1: _("Entries") if card.result and not card.has_grid else order,
            columns["driver"]: _("Driving value"),
            columns["value"] + 1: _("Qualifying"),
        }
        for (left, label), end in zip(groups.items(), [*list(groups)[1:], last + 1], strict=True):
            page.write(_GROUP_ROW, left, label, HEADING, across=end - left)
        page.header(_HEADER_ROW, 1, self._labels.values())

    def _write_entry(self, car: Car) -> None:
        self._page.write_row(self._rows[car], 1, [None] * len(self._columns), CENTRE)
        self._put(car, "number", car.number, CENTRE)
        attempts = [key for key in self._attempts if key not in ("best", _PRE_QUALIFYING)]
        if _PRE_QUALIFYING in self._attempts and not car.pre_qualifies:
            self._put(car, _PRE_QUALIFYING, "–", CENTRE)
        for number, total in car.attempts.items():
            self._put(car, f"attempt {number}", _FAILED if total is None else total, CENTRE)
        if "best" in self._attempts:
            cells = f"{self._address(car, attempts[0])}:{self._address(car, attempts[-1])}"
            totals = [
                it for n, it in car.attempts.items() if it is not None and n != PRE_QUALIFYING
            ]
            best = Formula(f'IF(COUNT({cells})=0,"",MAX({cells}))', max(totals) if totals else "")
            self._put(car, "best", best, CENTRE)
        if car.qualified:
            self._put(
                car, "grid", car.grid, (CENTRE if self._card.has_grid else INPUT).but(bold=True)
            )
        else:
            self._put(car, "grid", "DNQ", CENTRE)

    def _write_values(self, team_sheet: TeamSheet) -> None:
        team_sheet.write()
        self._point_to(team_sheet)
        for car in self._card.cars:
            if car.entry:
                self._write_value(car, car.entry, team_sheet)
        sheet, cells = self._page.sheet, defaultdict(list)
        for car in self._card.cars:
            if car.entry:
                cells[team_sheet.compounds(car.entry)].append(self._address(car, "compound"))
        for compounds, addresses in cells.items():
            choose_from(sheet, " ".join(addresses), compounds)
        choose_from(sheet, self._weather_cell.replace("$", ""), team_sheet.weathers)

    def _point_to(self, team_sheet: TeamSheet) -> None:
        """A narrow window hides the team sheet, so the head of the page links to it."""
        page, left = self._page, self._columns["value"]
        text = _("Ratings: team sheet →")
        page.write(1, left, text, _LINK, across=len(self._columns) - left + 1)
        page.link(1, left, page, team_sheet.head)

    def _write_value(self, car: Car, entry: Entry, team_sheet: TeamSheet) -> None:
        self._put(car, "wet", Formula(team_sheet.wet_bonus(entry), entry.wet), _TERM)
        self._put(car, "compound", wording.tyre_name(car.compound), INPUT)
        formulas = team_sheet.terms(entry, self._address(car, "compound"), self._weather_cell)
        amounts = self._amounts(car)
        for term in self._terms:
            self._put(car, term, Formula(formulas[term], amounts[term]), _TERM)
        cells = f"{self._address(car, 'driver')}:{self._address(car, 'mismatch')}"
        self._put(car, "value", Formula(f"SUM({cells})", sum(amounts.values())), TOTAL)

    def _amounts(self, car: Car) -> dict[str, int]:
        venue, rules = self._card.venue, self._card.rules
        if not (car.entry and venue):
            return {}
        amounts = value_terms(car.entry, venue, rules, car.compound, self._weather)
        amounts["rain"] = amounts.pop("wet") + amounts.pop("weather")
        return amounts

    def _value(self, car: Car) -> int | None:
        return sum(amounts.values()) if (amounts := self._amounts(car)) else None

    def _maker(self, car: Car) -> str:
        maker = car.entry.tyre_maker_id if car.entry else None
        return self._card.season.shown("tyre_makers", maker) or ""

    def _address(self, car: Car, key: str) -> str:
        return address(self._rows[car], self._columns[key])

    def _put(self, car: Car, key: str, content: Content, style: Style) -> None:
        self._page.write(self._rows[car], self._columns[key], content, style)


def _term_labels(venue: Venue | None) -> dict[str, str]:
    return {
        "driver": _("Driver"),
        **({"street": _("Street")} if venue and venue.street else {}),
        "chassis": _("Chassis"),
        "engine": _("Engine"),
        "tyre": _("Grip"),
        "rain": _("Rain"),
        "mismatch": _("Wrong tyre"),
    }


def _attempt_labels(card: RaceCard) -> dict[str, str]:
    rules = card.rules.qualifying
    before = {_PRE_QUALIFYING: "PQ"} if any(car.pre_qualifies for car in card.cars) else {}
    if rules.format == "knockout":
        return before | {f"attempt {n}": f"Q{n}" for n in range(1, len(rules.knockout_cuts) + 2)}
    tries = range(1, rules.attempts + 1)
    return before | {f"attempt {n}": _("Try {n}").format(n=n) for n in tries} | {"best": _("Best")}


def _narrowest(label: str) -> float:
    """The least width at which a header takes two lines and breaks no word."""
    half = (len(label) + 1) // 2
    pieces = label.split() if label.isascii() else [label[:half], label[half:]]
    return column_width(pieces, 28, 60)
