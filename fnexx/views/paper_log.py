"""What a race sheet said, in words and turn by turn. Nothing is told that was not written down."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fnexx.common.i18n import _, comma_list, sentences
from fnexx.common.table import Row, plain
from fnexx.race.events import PRE_QUALIFYING
from fnexx.race.paper import PaperRace
from fnexx.views.words import cause_name, compound_name, weather_name

_CARS_SHOWN = 6
_INCIDENTS = ("weather", "safety_car", "retirement", "note")


class _Line(NamedTuple):
    turn: int | None
    kind: str
    text: str
    car: int | None = None
    facts: Row | None = None


def paper_log_rows(
    race: PaperRace, names: Sequence[str], teams: Sequence[str], car: int | None = None
) -> list[Row]:
    """With a `car`, its own lines and those that concern every car."""
    return [
        {"turn": line.turn, "kind": f"paper_{line.kind}", "text": line.text}
        | ({} if line.car is None else {"driver": names[line.car], "team": teams[line.car]})
        | dict(line.facts or {})
        for line in _lines(race, names, car)
        if car is None or line.car in (None, car)
    ]


def paper_incidents(race: PaperRace, names: Sequence[str]) -> dict[int, str]:
    told = defaultdict[int, list[str]](list)
    for line in _lines(race, names):
        is_routine = line.kind == "weather" and (line.turn or 0) <= 1
        if line.kind in _INCIDENTS and not is_routine:
            told[line.turn or 0].append(line.text)
    return {turn: _run_together(told[turn]) for turn in sorted(told)}


def _run_together(texts: list[str]) -> str:
    """A note may lack its full stop."""
    closed = (text if text[-1] in ".!?。！？" else f"{text} /" for text in texts[:-1])
    return sentences(*closed, texts[-1])


def _lines(race: PaperRace, names: Sequence[str], followed: int | None = None) -> list[_Line]:
    lines = [
        *_conditions(race),
        *_qualifying(race, names),
        *_runs(race, names),
        *_orders(race, names, followed),
        *(_Line(note.turn, "note", note.text) for note in race.facts.notes),
    ]
    return sorted(lines, key=lambda line: (line.turn is None, line.turn))


def _conditions(race: PaperRace) -> Iterator[_Line]:
    for turn, weather in race.facts.weather.items():
        text = _("The weather: {weather}.").format(weather=weather_name(weather))
        yield _Line(turn, "weather", text, facts={"weather": weather})
    for turn in race.facts.safety_car:
        if turn - 1 not in race.facts.safety_car:
            yield _Line(turn, "safety_car", _("The field runs behind the safety car."))
        if turn + 1 not in race.facts.safety_car and turn < race.distance:
            yield _Line(turn + 1, "safety_car_in", _("The safety car has come in."))


def _qualifying(race: PaperRace, names: Sequence[str]) -> Iterator[_Line]:
    for line in race.grid:
        if attempts := sorted(race.cars[line.car].attempts.items()):
            totals = [
                "PQ " * (number == PRE_QUALIFYING) + ("×" if total is None else plain(total))
                for number, total in attempts
            ]
            text = _("{driver}'s totals: {totals}.")
            text = text.format(driver=names[line.car], totals=comma_list(totals))
            yield _Line(0, "attempts", text, line.car, {"attempts": list(line.attempts)})


def _runs(race: PaperRace, names: Sequence[str]) -> Iterator[_Line]:
    for line, car in zip(race.classification, race.cars, strict=True):
        driver = names[line.car]
        for turn in sorted({*car.stops, *car.tyres}):
            compound = car.tyres.get(turn)
            if turn == 1:
                kind, text = "starting_tyres", _("{driver} starts on {compound} tyres.")
            elif compound:
                kind, text = "pit_stop", _("{driver} stops for {compound} tyres.")
            else:
                kind, text = "pit_stop", _("{driver} makes a stop.")
            text = text.format(driver=driver, compound=compound_name(compound or ""))
            yield _Line(turn, kind, text, line.car, {"compound": compound})
        if line.retired_on or line.status == "retired":
            text = _("{driver} is out: {cause}.") if line.cause else _("{driver} is out.")
            text = text.format(driver=driver, cause=cause_name(line.cause or ""))
            yield _Line(line.retired_on, "retirement", text, line.car, {"cause": line.cause})
        if car.damage:
            text = _("Damage to {driver}'s car: {damage}").format(driver=driver, damage=car.damage)
            yield _Line(None, "damage", text, line.car, {"damage": car.damage})


def _orders(race: PaperRace, names: Sequence[str], followed: int | None) -> Iterator[_Line]:
    for board in race.timeline.boards:
        places = [pair for pair in board.places.items() if followed in (None, pair[0])]
        shown = [_("P{place} {driver}").format(place=n, driver=names[car]) for car, n in places]
        if shown:
            order = comma_list(shown[:_CARS_SHOWN] + ["…"] * (len(shown) > _CARS_SHOWN))
            text = _("Order: {order}") if board.turn else _("Grid: {order}")
            facts = {"positions": [{"position": n, "driver": names[car]} for car, n in places]}
            yield _Line(board.turn, "order", text.format(order=order), facts=facts)
