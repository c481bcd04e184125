"""The first page: the circuit, the entries with their driving values, and qualifying."""

from collections import defaultdict

from fnexx.common.i18n import _, pgettext
from fnexx.exporting.workbooks import stamp
from fnexx.exporting.workbooks.pages import Content, Page, address, area
from fnexx.exporting.workbooks.race_sheet import wording
from fnexx.exporting.workbooks.race_sheet.card import Car, RaceCard
from fnexx.exporting.workbooks.race_sheet.layout import Frame, name_widths, widest_names
from fnexx.exporting.workbooks.race_sheet.team_sheet import TeamSheet
from fnexx.exporting.workbooks.race_sheet.wording import tyre_name
from fnexx.exporting.workbooks.styles import CENTRE, HEADING, INPUT, NOTE, TOTAL, Style
from fnexx.exporting.workbooks.typeset import column_width, narrowest
from fnexx.exporting.workbooks.workbook import Formula, choose_from
from fnexx.race.events import PRE_QUALIFYING
from fnexx.race.rules.driving_value import value_terms
from fnexx.race.setup import WEATHERS, Entry, Venue
from fnexx.views.words import weather_name

_FACTS_ROW, _KEY_ROW, _WEATHER_ROW, _GROUP_ROW, _HEADER_ROW = 2, 3, 4, 6, 7
_FAILED = "×"
_PRE_QUALIFYING = f"attempt {PRE_QUALIFYING}"
_TERM = CENTRE.but(format="0;-0;")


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
        self._printed_tyre, self._id = len(self._columns) + 1, len(self._columns) + 2
        self._by_driver = {car.driver_id: car for car in card.cars}
        self._weather_cell = address(_WEATHER_ROW, self._columns["compound"], fixed=True)

    def cell(self, car: Car, key: str) -> str | None:
        """How another page names this driver's `grid` or `compound`. A sprint has its own cars."""
        own = self._by_driver.get(car.driver_id)
        return self._page.ref(self._address(own, key)) if own else None

    def slot(self, car: Car) -> Content:
        """For another page, a cell that follows this driver's grid slot."""
        own, cell = self._by_driver.get(car.driver_id), self.cell(car, "grid")
        if not own or car.grid not in (None, own.grid):
            return car.grid
        return Formula(f'IF(ISNUMBER({cell}),{cell},"")', own.grid or "")

    def lookup(self, slot: int) -> str:
        """For another page, a formula for the name of the driver in a grid slot."""
        top, bottom = _HEADER_ROW + 1, _HEADER_ROW + len(self._rows)
        names, slots = (
            self._page.ref(area(top, self._columns[name], bottom, self._columns[name], fixed=True))
            for name in ("name", "grid")
        )
        match = f"MATCH({slot},{slots},0)"
        return f'IF(ISNA({match}),"",INDEX({names},{match}))'

    def write(self, team_sheet: TeamSheet | None) -> str:
        """Returns the cells that an import reads."""
        page, card = self._page, self._card
        self._set_columns()
        self._write_head()
        rows = range(_HEADER_ROW + 1, _HEADER_ROW + 1 + len(self._rows))
        frame = Frame(page, rows, self._id, wording.grid_notes(card))
        name, team, maker = (self._columns[key] for key in ("name", "team", "maker"))
        words = [{name: car.name, team: car.team, maker: self._maker(car)} for car in card.cars]
        for car in card.cars:
            self._write_entry(car)
        frame.write_words(words)
        if team_sheet:
            self._write_values(team_sheet)
        self._write_keys()
        page.sheet.freeze_panes = address(rows.start, 1)
        frame.finish(repeated_columns=name, advice=wording.grid_advice())
        return page.ref(area(_KEY_ROW, 1, rows[-1], self._id, fixed=True))

    def _write_keys(self) -> None:
        typed = {key: key for key in self._attempts}
        typed |= {"name": "driver", "compound": "tyre", "grid": "grid"}
        keys = {self._columns[column]: key for column, key in typed.items()}
        self._page.keys(_KEY_ROW, keys | {self._printed_tyre: "printed tyre", self._id: "id"})
        ids: dict[int, Content] = {row: car.driver_id for car, row in self._rows.items()}
        ids[_WEATHER_ROW] = stamp.WEATHER_ROW
        for row in range(_KEY_ROW + 1, _HEADER_ROW + len(self._rows) + 1):
            self._page.write(row, self._id, ids.get(row, stamp.HEADER_ROW))

    def _set_columns(self) -> None:
        widths = {key: max(narrowest(label), 28) for key, label in self._labels.items()}
        widths |= {key: max(widths[key], 31) for key in self._attempts}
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
        self._page.set_columns([*widths.values(), 0, 0])

    def _write_head(self) -> None:
        page, card, columns = self._page, self._card, self._columns
        last, tyre = len(columns), columns["compound"]
        page.title(card.title, last)
        page.write(_FACTS_ROW, 1, wording.circuit_facts(card), NOTE.but(lines=2), across=last)
        beside = NOTE.but(align="right", vertical="center")
        page.write(_WEATHER_ROW, 1, _("Weather in qualifying:"), beside, across=tyre - 1)
        weather = card.qualifying_weather and weather_name(card.qualifying_weather)
        page.write(_WEATHER_ROW, tyre, weather, INPUT, across=2)
        choose_from(page.sheet, address(_WEATHER_ROW, tyre), [*map(weather_name, WEATHERS)])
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
        blank = CENTRE if self._card.has_grid else INPUT
        for key in self._attempts.keys() - {"best"}:
            self._put(car, key, None, blank)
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
            self._put(car, "grid", car.grid, blank.but(bold=True))
        else:
            self._put(car, "grid", "DNQ", CENTRE)

    def _write_values(self, team_sheet: TeamSheet) -> None:
        for car in self._card.cars:
            if car.entry:
                self._write_value(car, car.entry, team_sheet)
        sheet, cells = self._page.sheet, defaultdict(list)
        for car in self._card.cars:
            if car.entry:
                cells[team_sheet.compounds(car.entry)].append(self._address(car, "compound"))
        for compounds, addresses in cells.items():
            choose_from(sheet, " ".join(addresses), compounds)

    def _write_value(self, car: Car, entry: Entry, team_sheet: TeamSheet) -> None:
        self._put(car, "wet", Formula(team_sheet.wet_bonus(entry), entry.wet), _TERM)
        self._put(car, "compound", wording.tyre_name(car.compound), INPUT)
        # Hidden, for an import to tell whether the player chose another.
        self._page.write(self._rows[car], self._printed_tyre, wording.tyre_name(car.compound))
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
        weather = self._card.qualifying_weather or "fine"
        amounts = value_terms(car.entry, venue, rules, car.compound, weather)
        amounts["rain"] = amounts.pop("wet") + amounts.pop("weather")
        return amounts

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
        "tyre": pgettext("narrow column", "Grip"),
        "rain": _("Rain"),
        "mismatch": pgettext("narrow column", "Wrong tyre"),
    }


def _attempt_labels(card: RaceCard) -> dict[str, str]:
    rules = card.rules.qualifying
    before = {_PRE_QUALIFYING: "PQ"} if any(car.pre_qualifies for car in card.cars) else {}
    # A race on paper may have been run under other rules than today's.
    made = max((number for car in card.cars for number in car.attempts), default=0)
    if card.knockout:
        parts = range(1, max(len(rules.knockout_cuts) + 1, made) + 1)
        return before | {f"attempt {n}": f"Q{n}" for n in parts}
    tries = range(1, max(rules.attempts, made) + 1)
    return before | {f"attempt {n}": _("Try {n}").format(n=n) for n in tries} | {"best": _("Best")}
