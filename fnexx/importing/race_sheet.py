"""Reading what is typed on a race sheet's grid page, chart and notes.

Each area is found by its defined name, and its columns and rows by hidden keys, so that neither
the layout nor the language matters.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from fnexx.common import limits
from fnexx.common.cells import Area, Place, as_shown, as_text
from fnexx.common.errors import Invalid
from fnexx.common.i18n import N_, _, comma_list
from fnexx.common.values import BadValue, Whole
from fnexx.exporting.workbooks import stamp
from fnexx.importing.cells.cells import Book, Cell, Fault, Sheet
from fnexx.importing.sheet_margins import changed_ratings, strays
from fnexx.league.imports.typed_race import Doubt, Slot, TypedCar, TypedRace
from fnexx.league.roster.fields import RESULTS, Field
from fnexx.league.roster.values import CHOICES, FLAGS, compound_among, is_blank, value_in, word_key
from fnexx.race.events import PRE_QUALIFYING
from fnexx.race.paper import Note
from fnexx.race.setup import Compound, Weather
from fnexx.season.results import RaceKey

_LONGEST_TEXT = 2_000

_CROSSES = ("x", "×", "✕", "✖", "✗", "✘", "❌", "ばつ", "バツ")
_NO_TIME = (*_CROSSES, "nt", "notime", "ノータイム", "失敗")
_DITTO = ("〃", "″", "′′", '"', "→", "同", "同じ")
_QUALIFYING = ("q", "0", "qualifying", "予選")
_PIT_MARK = re.compile(r"(?:^|(?<=\d))\s*\(?(p|pit|ピット|ピットイン)\)?$", re.IGNORECASE)
_BETWEEN_STINTS = re.compile(r"[,、;/・→>\n]+|->|-")
_STINT = re.compile(r"(?:(?P<tyre>.*?)[\s:@(]*)t?(?P<turn>\d{1,4})\s*(?:t|ターン目?)?\)?")
_WEATHERS: dict[str, Weather] = {
    **dict.fromkeys(("f", "☀"), "fine"),
    **dict.fromkeys(("l", "小"), "light"),
    **dict.fromkeys(("h", "大"), "heavy"),
}
_TOTAL = Field("total", N_("Total"), Whole(-100 * limits.RATING, 100 * limits.RATING))
_POSITION, _GRID, _STATUS = map(RESULTS.field, ("position", "grid", "status"))


class _Box(NamedTuple):
    raw: Cell
    place: Place

    @property
    def word(self) -> str:
        return word_key(as_text(self.raw))

    def refused(self, label: str, expected: str) -> BadValue:
        return BadValue("", as_text(self.raw), expected, label)


def named_area(book: Book, name: str) -> tuple[Sheet, Area] | None:
    """What a defined name refers to, if that still exists."""
    title, _mark, corners = book.names.get(name, "").rpartition("!")
    if title.startswith("'"):
        title = title[1:-1].replace("''", "'")
    try:
        return next((it, Area.parse(corners)) for it in book.sheets if it.name == title)
    except (StopIteration, ValueError):
        return None


def typed_race(book: Book, race: RaceKey, suffix: str) -> TypedRace:
    """`suffix` ends the round's defined names. A sheet of an earlier version has none of these."""
    reader = _Reader(book, suffix)
    reader.read_chart(stamp.SPRINT_CHART if race.sprint else stamp.CHART)
    reader.read_notes(stamp.SPRINT_NOTES if race.sprint else stamp.NOTES)
    if race.sprint:
        reader.borrow_grid()
    else:
        reader.read_qualifying()
        reader.check_margins(stamp.QUALIFYING, "attempt")
        if ratings := named_area(book, stamp.RATINGS + suffix):
            reader.race.doubts += changed_ratings(*ratings)
    reader.check_margins(stamp.SPRINT_CHART if race.sprint else stamp.CHART, "turn")
    reader.check_result_page(race.sprint)
    return reader.race


class _Reader:
    def __init__(self, book: Book, suffix: str) -> None:
        self._book, self._suffix = book, suffix
        self.race = TypedRace()

    def read_qualifying(self) -> None:
        changed_tyres = []
        for row in self._rows(stamp.QUALIFYING):
            if _kind(row) == stamp.WEATHER_ROW and "tyre" in row:
                with self._at(row["tyre"]):
                    self.race.facts.weather[0] = _weather(row["tyre"])
            elif car := self._car(row):
                self._read_slot(car, row)
                for number, box in _numbered(row, "attempt"):
                    with self._at(box):
                        car.facts.attempts[number] = _total(box)
                if (best := row.get("best")) and not isinstance(best.raw, Fault):
                    with self._at(best):
                        self._read_best(car, best)
                tyre, printed = row.get("tyre"), row.get("printed tyre")
                if tyre and printed and tyre.word != printed.word and 1 not in car.facts.tyres:
                    changed_tyres.append(tyre)
        if changed_tyres:
            message = _(
                "A tyre chosen here only works out the values, and is not taken. To record a"
                " starting tyre, type it under Tyres on the chart."
            )
            self._doubt(changed_tyres[0], message)

    def check_margins(self, name: str, first_boxes: str) -> None:
        if found := named_area(self._book, name + self._suffix):
            (sheet, area), keys = found, self._keys(name)
            boxes = (at for at, key in keys.items() if key.startswith(first_boxes))
            # The chart has a hidden column of its own to the right.
            known = {*keys, *[area.right + 1] * (name != stamp.QUALIFYING)}
            self.race.doubts += strays(sheet, area, min(boxes, default=area.right), known)

    def check_result_page(self, sprint: bool) -> None:
        names = (stamp.SPRINT_RESULT, stamp.SPRINT_NOTES) if sprint else (stamp.RESULT, stamp.NOTES)
        box, notes = (named_area(self._book, name + self._suffix) for name in names)
        if box and notes:
            # The hidden column after the notes lists the causes.
            known = {*self._keys(names[1]), notes[1].right + 1}
            self.race.doubts += strays(*box, box[1].right + 1, known)

    def borrow_grid(self) -> None:
        """A sprint starts from the Grand Prix's grid, unless its own pages give another."""
        other = _Reader(self._book, self._suffix)
        other.read_qualifying()
        self.race.usual_grid = {key: it.slots[0] for key, it in other.race.cars.items() if it.slots}

    def read_chart(self, name: str) -> None:
        turns = (key.removeprefix("turn ") for key in self._keys(name).values())
        self.race.facts.distance = max((int(it) for it in turns if _is_count(it)), default=0)
        letters: dict[str, Compound] = {}
        for row in self._rows(name):
            if _kind(row) == stamp.HEADER_ROW:
                for key, box in row.items():
                    if key.startswith("compound "):
                        letters.setdefault(key.removeprefix("compound "), box.word)
            elif _kind(row) == stamp.WEATHER_ROW:
                self._read_weather(row)
            elif _kind(row) == stamp.SAFETY_CAR_ROW:
                marked = _numbered(row, "turn")
                self.race.facts.safety_car = [n for n, it in marked if FLAGS.get(it.word) != "no"]
            elif car := self._car(row):
                self._read_slot(car, row)
                self._read_run(car, row, letters)

    def read_notes(self, name: str) -> None:
        for row in self._rows(name, header_rows=1, runs_on=True):
            if box := row.get("note"):
                turn = None
                if "turn" in row:
                    with self._at(row["turn"]):
                        turn = self._turn_of_note(row["turn"])
                with self._at(box):
                    self.race.facts.notes.append(Note(_text(box, _("Notes")), turn))

    def _read_best(self, car: TypedCar, box: _Box) -> None:
        """It is a formula unless typed over. Alone, it stands for the one attempt that is known."""
        best = _total(box)
        totals = [it for number, it in car.facts.attempts.items() if number != PRE_QUALIFYING]
        if not totals:
            car.facts.attempts[1] = best
        # The formula passes over totals typed as text, so it may give a lesser one of them.
        elif best not in totals:
            self._doubt(box, _("This is none of the attempts, which are taken instead."))

    def _doubt(self, box: _Box, message: str) -> None:
        self.race.doubts.append(Doubt(message, box.place))

    def _read_slot(self, car: TypedCar, row: Mapping[str, _Box]) -> None:
        box = row.get("grid")
        # On the chart it is a formula, of which some programs save no value.
        if box is None or (isinstance(box.raw, Fault) and box.raw.is_formula):
            return
        with self._at(box):
            slot, status = value_in(_GRID, box.raw), value_in(_STATUS, box.raw)
            if isinstance(slot, int) or status == "dnq":
                car.slots.append(Slot(slot if isinstance(slot, int) else None, box.place))
            elif status != "dns":
                raise box.refused(_("Grid"), _("a place on the grid, or DNQ"))

    def _read_weather(self, row: Mapping[str, _Box]) -> None:
        before = None
        for turn, box in _numbered(row, "turn"):
            with self._at(box):
                if box.word not in _DITTO and (weather := _weather(box)) != before:
                    self.race.facts.weather[turn] = before = weather

    def _read_run(self, car: TypedCar, row: Mapping[str, _Box], letters: Mapping[str, str]) -> None:
        for turn, box in _numbered(row, "turn"):
            car.boxes[turn] = box.place
            with self._at(box):
                _read_box(car, turn, box)
        if 1 in car.facts.stops:
            car.facts.stops.remove(1)
            self._doubt(row["turn 1"], _("There are no stops on turn 1, so this one is not taken."))
        if tyres := row.get("tyres"):
            car.tyres_cell = tyres.place
            with self._at(tyres):
                self._read_tyres(car, tyres, letters)
        car.facts.stops = sorted(set(car.facts.stops))
        if damage := row.get("damage"):
            with self._at(damage):
                car.facts.damage = _text(damage, _("Damage"))

    def _read_tyres(self, car: TypedCar, box: _Box, letters: Mapping[str, str]) -> None:
        is_typed = isinstance(box.raw, str | float) and len(as_text(box.raw)) <= _LONGEST_TEXT
        first, second, *_others = [it.upper() for it in letters.values()] * 2 or ["S", "H"]
        example = f"{first}, {second}{':' * second[-1].isdigit()}12"
        if not (stints := is_typed and _stints(as_text(box.raw), letters)):
            expected = _("the starting tyre, then each stop's tyre and turn, as in {example}")
            raise box.refused(_("Tyres"), expected.format(example=example))
        marked = sorted({*car.facts.stops} - {turn for _compound, turn in stints})
        if (undated := sum(turn is None for _compound, turn in stints[1:])) not in (0, len(marked)):
            cause = _(
                "Give the turn of each stop, as in {example}, or put a P in the box of each turn"
                " on which this car stops."
            )
            raise Invalid(cause.format(example=example))
        if undated:
            stints[1:] = [(it, marked.pop(0) if turn is None else turn) for it, turn in stints[1:]]
        latest = 0
        for compound, turn in stints:
            if not latest < (turn := 1 if turn is None else turn) <= self.race.facts.distance:
                cause = _("The stops must be in order, on turns 2 to {last}: {turns}.")
                turns = comma_list([str(it) for _compound, it in stints if it is not None])
                raise Invalid(cause.format(last=self.race.facts.distance, turns=turns))
            latest = turn
            if compound:
                car.facts.tyres[turn] = compound
            if turn > 1:
                car.facts.stops.append(turn)

    def _turn_of_note(self, box: _Box) -> int:
        if box.word in _QUALIFYING:
            return 0
        last = self.race.facts.distance or limits.LAPS
        typed = box.word.removeprefix("t").removeprefix("第").removesuffix("目")
        plain = typed if isinstance(box.raw, str) and as_text(box.raw).count("-") == 0 else box.raw
        if not isinstance(turn := value_in(Field("turns", "", Whole(1, last)), plain), int):
            expected = _("a turn from 1 to {last}, Q for qualifying, or nothing")
            raise box.refused(_("Turn"), expected.format(last=last))
        return turn

    def _car(self, row: Mapping[str, _Box]) -> TypedCar | None:
        kind, named = _kind(row), row.get("driver") or next(iter(row.values()))
        if kind and not _is_count(kind):
            return None
        name = as_shown(named.raw, limits.NAME_LENGTH) if "driver" in row else "?"
        return self.race.cars.setdefault(int(kind) if kind else name, TypedCar(name, named.place))

    def _keys(self, name: str) -> dict[int, str]:
        if not (found := named_area(self._book, name + self._suffix)):
            return {}
        sheet, area = found
        cells = sorted(sheet.rows.get(area.top, {}).items())
        return {at: as_text(key) for at, key in cells if area.holds(area.top, at)}

    def _rows(
        self, name: str, header_rows: int = 0, runs_on: bool = False
    ) -> Iterator[dict[str, _Box]]:
        """The filled cells of each row, by their columns' keys. It may run on below its boxes."""
        if not (found := named_area(self._book, name + self._suffix)):
            return
        (sheet, area), keys = found, self._keys(name)
        for row, cells in sorted(sheet.rows.items()):
            boxes = {
                key: _Box(cells[at], Place(sheet.name, row, at))
                for at, key in keys.items()
                if not is_blank(cells.get(at))
            }
            if boxes and area.top + header_rows < row and (runs_on or row <= area.bottom):
                yield boxes

    @contextmanager
    def _at(self, box: _Box) -> Iterator[None]:
        try:
            yield
        except Invalid as problem:
            self.race.problems.append(Invalid(problem.cause, cell=box.place))


def _kind(row: Mapping[str, _Box]) -> str:
    return as_text(row["id"].raw) if "id" in row else ""


def _is_count(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,9}", text))


def _numbered(row: Mapping[str, _Box], word: str) -> list[tuple[int, _Box]]:
    keys = ((key.removeprefix(f"{word} "), box) for key, box in row.items())
    return sorted(((int(key), box) for key, box in keys if _is_count(key)), key=lambda it: it[0])


def _total(box: _Box) -> int | None:
    if box.word in _NO_TIME:
        return None
    if not isinstance(total := value_in(_TOTAL, box.raw), int):
        raise box.refused(_("Qualifying"), _("a total, or × for no time"))
    return total


def _weather(box: _Box) -> Weather:
    for weather in _WEATHERS.values():
        if weather in (_WEATHERS.get(box.word), CHOICES["weather"].get(box.word)):
            return weather
    raise box.refused(_("Weather"), _("F for fine, L for light rain or H for heavy rain"))


def _text(box: _Box, label: str) -> str:
    text = " ".join(filter(None, map(str.strip, as_text(box.raw).splitlines())))
    if isinstance(box.raw, Fault) or len(text) > _LONGEST_TEXT:
        raise box.refused(
            label, _("text of at most {length:,} characters").format(length=_LONGEST_TEXT)
        )
    return text


def _read_box(car: TypedCar, turn: int, box: _Box) -> None:
    """A position, a P for a stop, or both; or a cross, which some repeat to the end."""
    positions = car.facts.positions
    if box.word in _CROSSES or value_in(_STATUS, box.raw) in ("retired", "dsq"):
        car.retired_on = car.retired_on or turn
    elif box.word in _DITTO and turn - 1 in positions:
        positions[turn] = positions[turn - 1]
    else:
        raw, stopped = box.raw, 0
        if isinstance(raw, str):
            raw, stopped = _PIT_MARK.subn("", unicodedata.normalize("NFKC", raw).strip())
        if raw != "":
            if not isinstance(position := value_in(_POSITION, raw if stopped else box.raw), int):
                expected = _("a position, or × on the turn of a retirement; P or 5P for a stop")
                raise box.refused(_("Position"), expected)
            positions[turn] = position
        car.facts.stops += [turn] * stopped


def _stints(
    typed: str, letters: Mapping[Compound, str]
) -> list[tuple[Compound, int | None]] | None:
    """From "S, H12, 20". A compound's own name may hold spaces and hyphens, so those part last."""
    stints = []
    for piece in re.split(r"[,、;\n]", unicodedata.normalize("NFKC", typed).casefold()):
        if whole := _stint(piece, letters):
            stints.append(whole)
            continue
        for part in _BETWEEN_STINTS.split(piece):
            alone = _stint(part, letters)
            for stint in [alone] if alone else [_stint(word, letters) for word in part.split()]:
                if not stint:
                    return None
                stints.append(stint)
    return stints


def _stint(typed: str, letters: Mapping[Compound, str]) -> tuple[Compound, int | None] | None:
    def compound(word: str) -> Compound | None:
        lettered = (name for name, mark in letters.items() if mark == word_key(word))
        return next(lettered, None) or compound_among(word, letters)

    typed = typed.strip()
    if not re.search(r"\s\d", typed) and (whole := compound(typed)):
        return whole, None
    if not (found := _STINT.fullmatch(typed)):
        return None
    for name in (typed[: found.start("turn")].rstrip(" :@("), found["tyre"]):
        if not word_key(name) or compound(name):
            return compound(name) or "", int(found["turn"])
    return None
