"""Typing on an exported race sheet, by its hidden keys, as a player would by eye."""

from fnexx.views.words import cause_name
from tests.support.printed import opened

SHEET = "sheet.xlsx"


class TypedSheet:
    """Its areas are dicts of rows, by driver id or by the word that marks a row, then by key."""

    def __init__(self, suffix="", sprint=False, path=SHEET):
        self.path, self.book = path, opened(path)
        own = "fnexx_sprint" if sprint else "fnexx"
        self.qualifying = self._by_id(f"fnexx_qualifying{suffix}")
        self.chart = self._by_id(f"{own}_chart{suffix}")
        self.notes = self._rows(f"{own}_notes{suffix}")[1:]
        _header, *box = self._cells(f"fnexx_{'sprint' if sprint else 'result'}{suffix}")
        keys = ("driver", "team", "grid", "position", "status", "cause", "fastest_lap")
        self.result = {row[-1].value: dict(zip(keys, row, strict=False)) for row in box}

    def save(self):
        self.book.save(self.path)
        return self.path

    def run(self, driver, *boxes, first=1):
        for turn, box in enumerate(boxes, first):
            self.chart[driver][f"turn {turn}"].value = box

    def note(self, index, turn, text):
        self.notes[index]["turn"].value, self.notes[index]["note"].value = turn, text
        self.notes[index]["note"].data_type = "s"  # as in any cell whose format is text

    def _cells(self, name):
        ((title, cells),) = self.book.defined_names[name].destinations
        return self.book[title][cells]

    def _rows(self, name):
        keys, *rows = self._cells(name)
        return [{key.value: cell for key, cell in zip(keys, row, strict=True)} for row in rows]

    def _by_id(self, name):
        return {row["id"].value: row for row in self._rows(name)}


def where(cell):
    return f"{cell.parent.title}!{cell.coordinate}"


def copy_onto(sheet, season, number, sprint=False):
    """Type a logged race onto a blank sheet."""
    race = season.race(number, sprint)
    drivers, timeline = race.ids("drivers"), race.timeline
    for line in () if sprint else race.grid:
        row = sheet.qualifying[drivers[line.car]]
        row["grid"].value = line.position or "DNQ"
        for attempt, total in enumerate(line.attempts, 1):
            row[f"attempt {attempt}"].value = "x" if total is None else total
    for board in timeline.boards[1:]:
        sheet.run("weather", board.weather[0], first=board.turn)
        sheet.run("safety_car", "SC" if board.safety_car else None, first=board.turn)
        for car, place in board.places.items():
            sheet.run(drivers[car], place, first=board.turn)
    for car, out in timeline.retirements.items():
        sheet.run(drivers[car], "x", first=out.turn)
    for car, (start, *later) in timeline.stints.items():
        stops = (f"{stint.compound[0]}{stint.first}" for stint in later)
        sheet.chart[drivers[car]]["tyres"].value = ", ".join([start.compound[0], *stops])
    for line in season.flagged[number, sprint]:
        row = sheet.result[line.driver_id]
        row["position"].value = line.position or ("DNF" if line.started else None)
        row["cause"].value = line.cause and cause_name(line.cause)
        row["fastest_lap"].value = "yes" if line.fastest_lap else None
