"""The chart's columns of driving values and tyre life, which spare turning to other pages."""

from collections import defaultdict
from collections.abc import Iterator

from fnexx.common.i18n import _, comma_list, pgettext, sentences
from fnexx.exporting.workbooks.pages import Content, Page, address, area
from fnexx.exporting.workbooks.race_sheet.card import Car, RaceCard
from fnexx.exporting.workbooks.race_sheet.grid_page import GridPage
from fnexx.exporting.workbooks.race_sheet.team_sheet import TeamSheet
from fnexx.exporting.workbooks.race_sheet.wording import tyre_name
from fnexx.exporting.workbooks.styles import CENTRE, HEADER
from fnexx.exporting.workbooks.typeset import column_width
from fnexx.exporting.workbooks.workbook import Formula
from fnexx.race.events import PRE_QUALIFYING
from fnexx.race.rules.driving_value import mismatch, value_terms
from fnexx.race.setup import WEATHERS, Compound, Entry, Tyre, Venue, Weather
from fnexx.views.words import turns_text, weather_name

_VALUE = CENTRE.but(bold=True)
_BONUS = CENTRE.but(format="+0;-0;")
_STARTING = "FFDF80"
_NARROWEST = 18


class ValueColumns:
    """The maker's mark, a value for each compound, the wet bonus and the turn of fading."""

    def __init__(
        self, card: RaceCard, venue: Venue, grid: GridPage, team_sheet: TeamSheet | None, left: int
    ) -> None:
        self._card, self._venue, self._grid, self._team_sheet = card, venue, grid, team_sheet
        self._left = left
        self._compounds = {name: column for column, name in enumerate(card.tyres, left + 1)}
        self.wet = left + 1 + len(self._compounds)
        self.last = self.wet + 1
        self._names = {id: card.season.shown("tyre_makers", id) or "" for id in card.makers}
        initials = [name[:1].upper() for name in self._names.values()]
        if len(set(initials)) < len(initials):
            initials = [str(number + 1) for number in range(len(initials))]
        self._marks = dict(zip(self._names, initials, strict=True))
        letters = [mark.letters for mark in card.tyres.values()]
        self.labels = ["", *letters, pgettext("wet bonus", "Wet"), pgettext("turn", "Fades")]

    @property
    def widths(self) -> list[float]:
        marks = column_width(self._marks.values(), 14, 30) - 1
        return [marks, *(column_width([label], _NARROWEST, 60) for label in self.labels[1:])]

    @property
    def keys(self) -> dict[int, str]:
        return {column: f"compound {name}" for name, column in self._compounds.items()}

    def write_lives(self, page: Page, top: int) -> None:
        """A row for each maker, above the cars."""
        entries = {entry.tyre_maker_id: entry for entry in self._card.entries}
        for row, (maker, name) in enumerate(self._names.items(), top):
            label, entry = _("{maker}: life").format(maker=name), entries[maker]
            page.write(row, 1, label, HEADER.but(align="right", lines=1), across=self._left - 1)
            page.write(row, self._left, self._marks[maker], HEADER)
            for compound, column in self._compounds.items():
                life: Content = "–"
                if tyre := entry.tyres.get(compound):
                    sheet = self._ratings(entry)
                    life = Formula(sheet.life(entry, compound), tyre.life) if sheet else tyre.life
                page.write(row, column, life, HEADER)

    def write(self, page: Page, rows: range, hidden: int) -> None:
        """The column `hidden` gets each car's starting tyre, by which its value is tinted."""
        for row, car in zip(rows, self._card.starters, strict=True):
            page.write_row(row, self._left, [None] * len(self.labels), CENTRE)
            if entry := car.entry:
                self._write_values(page, row, entry)
                tyre, fades = self._starting_set(car, entry)
                page.write(row, hidden, tyre)
                page.write(row, self.last, fades, CENTRE)
        for compound, column in self._compounds.items():
            name = tyre_name(compound).replace('"', '""')
            starts_on_it = f'EXACT(${address(rows[0], hidden)},"{name}")'
            page.highlight(area(rows[0], column, rows[-1], column), starts_on_it, _STARTING)

    def _ratings(self, entry: Entry) -> TeamSheet | None:
        return self._team_sheet if self._team_sheet and self._team_sheet.has(entry) else None

    def _write_values(self, page: Page, row: int, entry: Entry) -> None:
        sheet = self._ratings(entry)
        page.write(row, self._left, self._marks[entry.tyre_maker_id], CENTRE)
        for compound, column in self._compounds.items():
            if compound not in entry.tyres:
                page.write(row, column, "–", CENTRE)
                continue
            weather = entry.tyres[compound].weather
            terms = value_terms(entry, self._venue, self._card.rules, compound, weather)
            total = sum(terms.values())
            value = Formula(sheet.value(entry, compound), total) if sheet else total
            page.write(row, column, value, _VALUE)
        wet = Formula(sheet.wet_bonus(entry), entry.wet) if sheet else entry.wet
        page.write(row, self.wet, wet, _BONUS)

    def _starting_set(self, car: Car, entry: Entry) -> tuple[Content, Content]:
        """Its name, and the first turn on which it gives less than its grip."""
        card, compound = self._card, car.start.compound if car.start else car.compound
        if card.sprint and not car.start:
            return None, None
        age = car.start.age if car.start else None
        age = self._qualifying_wear(car) if age is None else age
        name, turn = tyre_name(compound), max(entry.tyres[compound].life + 1 - age, 1)
        sheet, cell = self._ratings(entry), self._grid.cell(car, "compound")
        if car.start or not (sheet and cell):
            return name, turn
        wear, cuts = str(age), card.rules.qualifying.knockout_cuts
        if card.knockout and cuts and not card.has_grid:
            wear = f"IF(N({self._grid.cell(car, 'grid')})>{cuts[-1]},0,{age})"
        return Formula(cell, name), Formula(f"MAX({sheet.life_of(entry, cell)}+1-{wear},1)", turn)

    def _qualifying_wear(self, car: Car) -> int:
        rules = self._card.rules
        parts = len(car.attempts.keys() - {PRE_QUALIFYING})
        is_knockout = self._card.knockout and self._card.has_grid
        went_out = is_knockout and 0 < parts <= len(rules.qualifying.knockout_cuts)
        return 0 if went_out else rules.tyres.qualifying_wear

    # The key at the foot of the page

    def notes(self) -> list[str]:
        if not self._card.makers:
            return []
        values = _(
            "Values are for new tyres in their own weather. Otherwise add "
            "(Wet: the driver's bonus):"
        )
        wear = self._card.rules.tyres.qualifying_wear
        fades = _(
            "Fades: the first turn past the life of the tinted starting set, which qualifying ages "
            "by {wear}. A new set fades on the turn it is fitted + its life."
        ).format(wear=turns_text(wear))
        if self._card.sprint:
            fades = _("Fades: the turn on which the starting set is past its life, so life + 1.")
        losses = _("From then, each turn costs a further: {losses}.").format(
            losses=comma_list([self._losses(maker) for maker in self._card.makers])
        )
        return [sentences(values, *self._other_weathers()), sentences(fades, losses)]

    def _losses(self, maker: int) -> str:
        letters = defaultdict(list)
        for name, tyre in self._card.makers[maker].items():
            letters[tyre.fade].append(self._card.tyres[name].letters)
        each = [f"{fade} ({'/'.join(own)})" for fade, own in letters.items()]
        return f"{self._names[maker]} {comma_list(each) if each[1:] else min(letters)}"

    def _other_weathers(self) -> Iterator[str]:
        for weather in WEATHERS:
            changes = [
                f"{'/'.join(letters)} {self._change(own, weather)}"
                for own in WEATHERS
                if own != weather and (letters := list(self._made_for(own)))
            ]
            if changes:
                yield _("[{weather}] {changes}.").format(
                    weather=weather_name(weather), changes=comma_list(changes)
                )

    def _made_for(self, weather: Weather) -> Iterator[str]:
        for name, mark in self._card.tyres.items():
            made = self._weathers_of(name)
            whose = [self._marks[maker] for maker in made if made[maker] == weather]
            if whose:
                yield mark.letters + (f"({','.join(whose)})" if len(whose) < len(made) else "")

    def _weathers_of(self, name: Compound) -> dict[int, Weather]:
        return {id: own[name].weather for id, own in self._card.makers.items() if name in own}

    def _change(self, own: Weather, weather: Weather) -> str:
        """What to add to the value of a tyre that is made for `own`."""
        rules = self._card.rules
        costs = dict(
            zip(WEATHERS, (0, rules.weather.light_cost, rules.weather.heavy_cost), strict=True)
        )
        amount = costs[own] - costs[weather] - mismatch(Tyre(0, 0, 0, own), weather, rules)
        bonus = pgettext("wet bonus", "Wet")
        wet = f" +{bonus}" if own == "fine" else f" −{bonus}" if weather == "fine" else ""
        return f"{amount:+}{wet}".replace("-", "−")
