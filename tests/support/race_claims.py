"""What each sentence of a race report claims, checked against the bare events of the log."""

import re
from collections import Counter
from itertools import takewhile

from fnexx.views.words import cause_name, compound_name, weather_name


class Log:
    """Reads the events afresh, sharing nothing with the code that tells them."""

    def __init__(self, season, number):
        race = season.race(number)
        self.season, self.number, self.race, self.events = season, number, race, race.events
        self.ids, self.teams = race.ids("drivers"), season.car_names(race.setup, "teams")
        ends = [e for e in self.events if e.kind in ("grid", "turn_end")]
        self.ends = [e.data for e in ends]
        self.orders = [[car for car, _square in e.data["squares"]] for e in ends]
        self.last, self.grid, self.flag = len(ends) - 1, self.orders[0], self.orders[-1]
        self.best = ends[0].data["best"]

    def all(self, kind, turn=None, car=None, **data):
        return [
            e
            for e in self.events
            if e.kind == kind
            and turn in (None, e.turn)
            and car in (None, e.car)
            and data.items() <= e.data.items()
        ]

    def cars(self, kind, turn=None, **data):
        return {e.car for e in self.all(kind, turn, **data)}

    def place(self, car, turn=-1):
        return self.orders[turn].index(car) + 1

    def gained(self, car, turn=-1):
        return self.place(car, 0) - self.place(car, turn)

    def weather(self, turn):
        """What the turn was run in."""
        rolled = self.all("weather", turn) if turn < 2 else []
        ruled = self.all("ruling", turn, action="weather")
        return [self.ends[turn - 1], *(e.data for e in rolled + ruled)][-1]["weather"]

    def sky(self, turn):
        return self.weather(turn - 1), self.weather(turn)

    def leaders(self, before=None):
        return [order[0] for order in self.orders[1:before] if order]

    def gap(self):
        (_first, front), (_second, behind) = self.ends[-1]["squares"][:2]
        return front - behind

    def tyres(self, car):
        sets = (e for e in self.events if e.turn and e.car == car and e.data.get("compound"))
        return " → ".join(map(compound_name, {e.turn: e.compound for e in sets}.values()))

    def wins(self, car):
        results = [r for r in self.season.results.values() if r.round <= self.number]
        assert results[-1].winner == self.ids[car]
        return sum(r.winner == self.ids[car] for r in results)

    def suffered(self, kind, car, turn, cause, **data):
        return any(cause_name(e.data["cause"]) == cause for e in self.all(kind, turn, car, **data))


def _lead(s, log):
    return (log.orders[s.turn - 1][0], log.orders[s.turn][0]) == (s.other, s.driver)


def _passed(s, log):
    return _lead(s, log) and log.all("overtake", s.turn, s.driver, other=s.other, position=1)


def _pitted(s, log):
    return _lead(s, log) and any(e.data["places"] for e in log.all("pit_stop", s.turn, s.other))


def _repassed(s, log):
    return _passed(s, log) and log.orders[s.turn - 2][0] == s.driver


def _retired(s, log):
    return log.suffered("retirement", s.driver, s.turn, s.cause, position=s.position)


def _troubled(s, log):
    return (
        log.suffered("trouble", s.driver, s.turn, s.cause) and log.place(s.driver, s.turn) == s.now
    )


def _pole(s, log):
    return (log.grid[0], log.best[0]) == (s.driver, s.total)


def _set_it_first(s, log):
    runs = [e for e in log.all("attempt", total=s.total, failed=False) if e.car in log.grid[:2]]
    if log.race.setup.rules.qualifying.format == "knockout":
        runs = [e for e in runs if e.data["attempt"] == len(log.race.grid[0].attempts)]
    return runs[0].car == s.driver and runs[-1].car in (s.driver, s.other) and len(runs) > 1


def _out_early(log):
    return {car for event in log.all("knocked_out", part=0) for car in event.cars}


def _were(cars, stops):
    stopped = {e.car for e in stops}
    return cars == (len(stopped) if isinstance(cars, int) else stopped)


def _stopped_behind_it(s, log):
    call = log.all("safety_car")[s.safety_cars - 1]
    first = call.turn + (not log.all("ruling", call.turn, action="safety-car"))
    later = log.events[log.events.index(call) :]
    out = takewhile(lambda e: e.data.get("action") != "safety-car-in", later)
    turns = range(first, first + call.data["turns"])
    return _were(s.cars, [e for e in out if e.kind == "pit_stop" and e.turn in turns])


def _called_for_that(s, log):
    call = log.all("safety_car")[s.safety_cars - 1]
    cause = [e for e in log.events[: log.events.index(call)] if e.kind == "trouble"][-1]
    return (cause.turn, cause.car) == (s.turn, s.previous.driver)


def _jumped(s, log):
    first, last = sorted((s.turn, s.other_turn))
    ahead = [log.place(s.driver, turn) < log.place(s.other, turn) for turn in range(log.last + 1)]
    passes = log.all("overtake", car=s.driver, other=s.other)
    stopped = log.all("pit_stop", s.turn, s.driver) and log.all("pit_stop", s.other_turn, s.other)
    on_track = any(first <= e.turn <= last for e in passes)
    return stopped and not ahead[first - 1] and all(ahead[last:]) and not on_track


def _winner(s, log):
    facts = log.flag[0], log.leaders().count(s.driver), log.last, log.tyres(s.driver)
    stops = len(log.all("pit_stop", car=s.driver))
    return (s.driver, s.led, s.turns, s.tyres) == facts and getattr(s, "count", 0) == stops


def _finishers(s, log):
    return (s.starters, s.finishers) == (len(log.grid), len(log.flag))


def _split(s, log):
    told = {name: int(count) for count, name in re.findall(r"(\d+) on (\w+) tyres", s.shares)}
    return told == Counter(compound_name(e.data["compound"]) for e in log.all("starting_tyres"))


def _further_back(s, log):
    cars = re.findall(r"(?:, | and |^)(.+?) \((.+?), turn (\d+)\)", s.text)
    return cars and all(
        log.suffered("retirement", s.who[name], int(turn), cause) for name, cause, turn in cars
    )


def _led_the_championship(s, log):
    first, second = log.season.standings("drivers", log.number - 1)[:2]
    return first.id == log.ids[s.driver] and second.position > 1


def _one_two(s, log):
    first, second = log.season.results[log.number].placings[:2]
    teams = {log.season.shown("teams", line.team_id) for line in (first, second)}
    return second.position == 2 and teams == {s.team}


def _ruled(action):
    def claim(s, log):
        found = log.all("ruling", s.turn, getattr(s, "driver", None), action=action)
        said = [getattr(s, key, None) for key in ("amount", "weather", "compound")]
        return said in [
            [
                e.amount,
                e.weather and weather_name(e.weather),
                e.compound and compound_name(e.compound),
            ]
            for e in found
        ]

    return claim


def _placed(placings):
    return [line.driver_id for line in placings if line.position]


# fmt: off
CLAIMS = {
    "Qualifying was held in {weather}.": lambda s, log: weather_name(log.weather(0)) == s.weather,
    "{driver} took pole with a total of {total}.": _pole,
    "{driver} took pole with a total of {total}, {gap} clear of {other}.":
        lambda s, log: _pole(s, log) and (log.grid[1], log.best[1]) == (s.other, s.total - s.gap),
    "{driver} took pole by setting a total of {total} before {other} matched it.":
        lambda s, log: _pole(s, log) and log.grid[1] == s.other and _set_it_first(s, log),
    "That locked out the front row for {team}.":
        lambda s, log: {log.teams[car] for car in log.grid[:2]} == {s.team},
    "{cars} shared the second row.": lambda s, log: s.cars == set(log.grid[2:4]),
    "Championship leader {driver} could manage only P{position}.":
        lambda s, log: _led_the_championship(s, log) and log.place(s.driver, 0) == s.position,
    "A failed attempt cost {cars} a run.":
        lambda s, log: s.cars == log.cars("attempt", failed=True),
    "The first to miss the cut in part {part} was {driver}.":
        lambda s, log: log.all("knocked_out", part=s.part)[0].data["cars"][0] == s.driver,
    "There was no place on the grid for {cars}.":
        lambda s, log: s.cars == set(range(len(log.ids))) - {*log.grid, *_out_early(log)},
    "Pre-qualifying was the end of the weekend for {cars}.":
        lambda s, log: s.cars == _out_early(log),
    "On team orders, {other} handed the lead to {driver} {when}.":
        lambda s, log: _lead(s, log) and log.all("team_order", s.turn, s.driver, other=s.other),
    "On team orders, {other} let {driver} past for P{position} {when}.":
        lambda s, log: log.all("team_order", s.turn, s.driver, other=s.other, position=s.position),

    "The race began in {weather}.": lambda s, log: weather_name(log.weather(1)) == s.weather,
    "The rain had cleared by the start.":
        lambda s, log: log.weather(0) != "fine" == log.weather(1),
    "The grid was split, with {shares}.": _split,
    "Every car started on {compound} tyres.":
        lambda s, log: set(log.grid) == log.cars("starting_tyres", compound=s.compound),
    "Nobody got away better than {driver}, up from P{grid} to P{position}.":
        lambda s, log: (log.place(s.driver, 0), log.place(s.driver, 1)) == (s.grid, s.position)
        and s.grid - s.position == max(log.gained(car, 1) for car in log.orders[1]),
    "Rain was falling by turn {turn}.":
        lambda s, log: log.weather(s.turn - 1) == "fine" != log.weather(s.turn),
    "By turn {turn} the rain had stopped.":
        lambda s, log: log.weather(s.turn - 1) != "fine" == log.weather(s.turn),
    "By turn {turn} it was pouring.": lambda s, log: log.sky(s.turn) == ("light", "heavy"),
    "The rain had eased by turn {turn}.": lambda s, log: log.sky(s.turn) == ("heavy", "light"),
    "Straight away, {cars} came in for tyres.":
        lambda s, log: _were(s.cars, log.all("pit_stop", s.turn)),

    "Pole-sitter {driver} still led after the opening turn.":
        lambda s, log: log.grid[0] == log.orders[1][0] == s.driver,
    "{driver} beat pole-sitter {other} off the line.": _passed,
    "On the very last turn, {driver} snatched the lead from {other}.": _passed,
    "{driver} passed {other} for the lead {when}.": _passed,
    "There was a new leader {when}, as {driver} found a way past {other}.":
        lambda s, log: _passed(s, log) and s.driver not in log.leaders(s.turn),
    "{driver} got past {other} to retake the lead {when}.":
        lambda s, log: _passed(s, log) and s.driver in log.leaders(s.turn),
    "{driver} hit straight back, repassing {other} {when}.": _repassed,
    "Back came {driver} {when}, past {other} and into the lead.": _repassed,
    "{other} pitted {when}, and {driver} was back at the front.":
        lambda s, log: _pitted(s, log) and s.driver in log.leaders(s.turn),
    "{other} gave up the lead to pit {when}, and {driver} took over.": _pitted,
    "When {other} came in for tyres {when}, the lead fell to {driver}.": _pitted,
    "A stop for {other} {when} left {driver} out in front.": _pitted,
    "The lead went from {other} to {driver} {when}.": _lead,
    "With {other} out, {driver} took over at the front {when}.":
        lambda s, log: _lead(s, log) and log.all("retirement", s.turn, s.other),

    "Disaster struck {when}, as {driver} retired from the lead ({cause}).":
        lambda s, log: log.suffered("retirement", s.driver, s.turn, s.cause, position=1),
    "{driver} retired from P{position} {when} ({cause}).": _retired,
    "It was all over {when} for {driver}, who was running P{position} ({cause}).": _retired,
    "{driver} set off a pile-up {when} that also took out {cars}.":
        lambda s, log: s.cars <= log.cars("retirement", s.turn)
        and set(log.all("pile_up", s.turn, s.driver)[0].data["cars"]) == {s.driver, *s.cars},
    "{driver} hit trouble {when} ({cause}) and fell from P{was} to P{now}.":
        lambda s, log: _troubled(s, log) and log.place(s.driver, s.turn - 1) == s.was < s.now,
    "{driver} had a scare {when} ({cause}) but carried on in P{now}.": _troubled,
    "{driver} was in trouble again {when} ({cause}).":
        lambda s, log: s.cause in [
            cause_name(e.data["cause"]) for e in log.all("trouble", s.turn, s.driver)[1:]
        ],
    "The referee took {cars} out of the race {when}.":
        lambda s, log: s.cars == log.cars("retirement", s.turn, cause="withdrawn"),
    "{driver} was handed a drive-through penalty {when}.":
        lambda s, log: log.all("penalty", s.turn, s.driver),
    "Out came the safety car.": _called_for_that,
    "That meant another safety car.":
        lambda s, log: _called_for_that(s, log) and s.safety_cars > 1,
    "The referee sent out the safety car {when}.":
        lambda s, log: log.all("ruling", s.turn, action="safety-car"),
    "While it was out, {cars} took the chance to pit.": _stopped_behind_it,
    "Further back, the race claimed {cars}.": _further_back,

    "The referee moved {driver} up {squares} {when}.":
        lambda s, log: log.all("ruling", s.turn, s.driver, squares=s.squares),
    "The referee moved {driver} back {squares} {when}.":
        lambda s, log: log.all("ruling", s.turn, s.driver, squares=-s.squares),
    "The referee set the weather for qualifying to {weather}.":
        lambda s, log: weather_name(log.all("ruling", 0)[0].weather) == s.weather,
    "The referee set the weather to {weather} {when}.": _ruled("weather"),
    "The referee brought the safety car in {when}.": _ruled("safety-car-in"),
    "The referee gave {driver} a drive-through penalty {when}.": _ruled("penalise"),
    "The referee put {driver} on new {compound} tyres {when}.": _ruled("tyres"),
    "The referee set the tyre life of {driver} to {amount} {when}.": _ruled("life"),
    "The referee set the body damage of {driver} to {amount} {when}.": _ruled("body-damage"),
    "The referee set the mechanical damage of {driver} to {amount} {when}.":
        _ruled("mechanical-damage"),
    "The reason given was “{reason}”.": lambda s, log: log.all("ruling", s.turn, reason=s.reason),

    "After turn {turn} of {turns}, {driver} leads. The race goes on.":
        lambda s, log: not log.all("flag")
        and (s.turn, s.turns, s.driver) == (log.last, log.race.setup.venue.turns, log.flag[0]),
    "By turn {turn} not one car was left running, and the race had no winner.":
        lambda s, log: log.all("flag", s.turn, finishers=0),
    "An unserved penalty caught up with {driver} at the flag.":
        lambda s, log: log.all("unserved_penalty", car=s.driver),
    "{driver} was the only one to see the flag.": lambda s, log: log.flag == [s.driver],
    "{driver} took the flag behind the safety car, followed by {other}.":
        lambda s, log: log.flag[:2] == [s.driver, s.other] and log.ends[-1]["safety_car"],
    "{driver} took the flag with {other} on the very next square.":
        lambda s, log: log.flag[:2] == [s.driver, s.other] and log.gap() == 1,
    "{driver} took the flag {squares} ahead of {other}.":
        lambda s, log: log.flag[:2] == [s.driver, s.other] and log.gap() == s.squares,
    "{driver} crossed the line third, from P{grid} on the grid.":
        lambda s, log: log.flag[2] == s.driver == log.grid[s.grid - 1],
    "{driver} led {led} of the {turns} turns and made {count} stop ({tyres}).": _winner,
    "{driver} led {led} of the {turns} turns and made {count} stops ({tyres}).": _winner,
    "{driver} led {led} of the {turns} turns and went the distance on {tyres} tyres.": _winner,
    "The referee had the last word, though, and the win went to {driver}.":
        lambda s, log: log.wins(s.driver) and log.flag[0] != s.driver,
    "For {driver}, it was a first win of the season.": lambda s, log: log.wins(s.driver) == 1,
    "That made it {count} wins this season for {driver}.":
        lambda s, log: log.wins(s.driver) == s.count,
    "{team} went home with a one-two.": _one_two,
    "The undercut worked for {driver}, who stopped on turn {turn}, got ahead of {other} "
    "(in on turn {other_turn}) and stayed there.":
        lambda s, log: _jumped(s, log) and s.turn < s.other_turn,
    "Staying out paid for {driver}, who stopped on turn {turn}, rejoined ahead of {other} "
    "(in on turn {other_turn}) and stayed there.":
        lambda s, log: _jumped(s, log) and s.turn > s.other_turn,
    "No one gained more than {driver}: {places}, from P{grid} on the grid to P{position}.":
        lambda s, log: (log.place(s.driver, 0), log.place(s.driver)) == (s.grid, s.position)
        and s.places == s.grid - s.position == max(map(log.gained, log.flag)),
    "{driver}, down in P{low} after trouble on turn {turn}, fought back to P{position}.":
        lambda s, log: log.all("trouble", s.turn, s.driver)
        and (log.place(s.driver, s.turn), log.place(s.driver)) == (s.low, s.position),
    "{driver} set the fastest lap, with a total of {total}.":
        lambda s, log: log.all("fastest_lap", car=s.driver, total=s.total),
    "Of {starters} starters, {finishers} finished.": _finishers,
    "Of {starters} starters, {finishers} finished, {count} on the lead lap.":
        lambda s, log: _finishers(s, log)
        and s.count == s.finishers - len(log.ends[-1]["laps_down"]),
    "These are the places at the flag, before the referee changed the result.":
        lambda s, log: _placed(log.season.results[log.number].placings)
        != _placed(log.season.classifications[log.number]),
    "Every starter reached the finish.": lambda s, log: not log.all("retirement"),
}
# fmt: on
