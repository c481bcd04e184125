"""What each sentence of a race report claims, checked against the bare events of the log."""

import re
from collections import Counter
from itertools import groupby, takewhile
from types import SimpleNamespace

from fnexx.views.words import cause_name, compound_name, weather_name


def _lead(s, log):
    return (log.orders[s.turn - 1][0], log.orders[s.turn][0]) == (s.other, s.driver)


def _passed(s, log):
    return _lead(s, log) and log.all("overtake", s.turn, s.driver, other=s.other, position=1)


def _pitted(s, log):
    stops = log.all("pit_stop", s.turn, s.other)
    return _lead(s, log) and any(e.data["places"] or log.on_paper for e in stops)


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


def _jumped(s, log):
    first, last = sorted((s.turn, s.other_turn))
    ahead = [log.place(s.driver, turn) < log.place(s.other, turn) for turn in range(log.last + 1)]
    passes = log.all("overtake", car=s.driver, other=s.other)
    stopped = log.all("pit_stop", s.turn, s.driver) and log.all("pit_stop", s.other_turn, s.other)
    on_track = any(first <= e.turn <= last for e in passes)
    return stopped and not ahead[first - 1] and all(ahead[last:]) and not on_track


def _finishers(s, log):
    return (s.starters, s.finishers) == (len(log.grid), len(log.flag))


def _split(s, log):
    told = {name: int(count) for count, name in re.findall(r"(\d+) on (\w+) tyres", s.shares)}
    return told == Counter(compound_name(e.data["compound"]) for e in log.all("starting_tyres"))


def _led_the_championship(s, log):
    first, second = log.season.standings("drivers", log.number - 1)[:2]
    return first.id == log.ids[s.driver] and second.position > 1


def _one_two(s, log):
    first, second = log.season.results[log.number].placings[:2]
    teams = {log.season.shown("teams", line.team_id) for line in (first, second)}
    return second.position == 2 and teams == {s.team}


def _placed(placings):
    return [line.driver_id for line in placings if line.position]


def _retired(s, log):
    (event,) = log.all("retirement", s.turn, s.driver)
    position = log.place(s.driver, s.turn - 1) if log.on_paper else event.position
    is_placed = position == s.position if hasattr(s, "position") else True
    return is_placed and getattr(s, "cause", None) in (None, cause_name(event.cause))


def _fell(s, log):
    was, now = (log.place(s.driver, turn) for turn in (s.turn - 1, s.turn))
    return log.suffered("trouble", s.driver, s.turn, s.cause) and s.was == was < now == s.now


def _called(s, log):
    if log.on_paper:
        return log.ends[s.turn]["safety_car"] and not log.ends[s.turn - 1].get("safety_car")
    return log.all("safety_car")[s.safety_cars - 1].turn == s.turn


def _stopped_behind_it(s, log):
    if log.on_paper:
        turns = [*takewhile(lambda n: log.ends[n]["safety_car"], range(s.turn, log.last + 1))]
        return _were(s.who, [e for e in log.all("pit_stop") if e.turn in turns])
    call = log.all("safety_car")[s.safety_cars - 1]
    first = call.turn + (not log.all("ruling", call.turn, action="safety-car"))
    later = log.events[log.events.index(call) :]
    out = takewhile(lambda e: e.data.get("action") != "safety-car-in", later)
    turns = range(first, first + call.data["turns"])
    return _were(s.who, [e for e in out if e.kind == "pit_stop" and e.turn in turns])


def _claimed(s, log):
    cars = re.findall(r"(?:, | and |^)([^,(]+?)(?: \((.+?)\))?(?=, | and |$)", s.text)
    return cars and all(
        cause in ("", cause_name(log.all("retirement", car=s.names[name])[0].cause))
        for name, cause in cars
    )


def _for_good(s, log):
    """The driver went in front on that turn, stayed there, and keeps the win."""
    was = getattr(s, "other", log.orders[s.turn - 1][0])
    is_last = log.changes()[-1] == s.turn and log.orders[s.turn - 1][0] == was
    return is_last and log.flag[0] == s.driver == log.winner()


def _won_by_passing(s, log):
    return _for_good(s, log) and _passed(s, log)


def _deposed(s, log):
    had_led = log.changes()[-1] == s.turn and log.orders[s.turn - 1][0] == s.driver
    return had_led and log.place(s.driver) == s.position


def _wild(s, log):
    periods = sum(out for out, _turns in groupby(end["safety_car"] for end in log.ends[1:]))
    true = {
        "rain" if any(log.weather(turn) != "fine" for turn in range(1, log.last + 1)) else "",
        f"{periods} safety car period{'s' * (periods > 1)}",
        f"{len(log.all('retirement'))} retirements",
    }
    return set(re.split(", | and ", s.troubles)) <= true


def _run(s, log):
    """The changes of lead from `turn` to `last`, of which the first and the last are those."""
    turns = log.changes(s.first, s.last)
    leaders = [log.orders[turn][0] for turn in (s.first - 1, *turns)]
    is_bounded = (turns[0], turns[-1], leaders[-1]) == (s.first, s.last, s.driver)
    return leaders if is_bounded else []


def _there_and_back(s, log):
    return _run(s, log) == [s.driver, s.other, s.driver]


def _handed_on(s, log):
    return _run(s, log)[1:] == [s.other, s.driver]


def _scramble(s, log):
    return set(_run(s, log)) == s.cars and len(_run(s, log)) == s.count + 1


def _pitted_in_turn(s, log):
    leaders, turns = _run(s, log)[:-1], log.changes(s.first, s.last)
    stopped = all(turn in log.stops(car) for car, turn in zip(leaders, turns, strict=True))
    return stopped and set(leaders) == s.cars


def _one_to_go(s, log):
    gap = log.gap(s.other, s.driver, -2) if hasattr(s, "driver") else 1
    return log.orders[-2][0] == s.other and gap == getattr(s, "squares", 1)


def _held_off(s, log):
    since, turn = [0, *log.changes()][-2:]
    battles = log.all("battle", car=s.driver, other=s.other)
    results = [e.result for e in battles if since < e.turn < turn]
    return len(results) - results.count("pass") == getattr(s, "count", 1)


def _beat_off(s, log):
    since = [0, *log.changes()][-1]
    results = [e.result for e in log.all("battle", other=s.driver) if e.turn > since]
    return log.flag[0] == s.driver and len(results) == s.count and "pass" not in results


def _duelled(s, log):
    duel = log.all("duel", s.turn, s.driver, other=s.other)[-1]
    return _passed(s, log) and (sum(duel.dice), sum(duel.other_dice)) == (s.total, s.other_total)


def _in_a_row(s, log):
    back = (log.winner(number) == s.driver for number in range(log.number, 0, -1))
    return (len([*takewhile(bool, back)]), log.wins(s.driver)) == (s.run, s.count)


def _planned(s, log):
    return (len(log.stops(s.driver)), log.tyres(s.driver)) == (getattr(s, "count", 0), s.tyres)


def _stopped_on(s, log):
    return [int(turn) for turn in re.findall(r"\d+", str(s.turns))] == log.stops(s.driver)


def _ruled(action, **fields):
    """`fields` makes the ruling's other fields of what the sentence says."""

    def claim(s, log):
        cars = getattr(s, "cars", [getattr(s, "driver", None)])
        wanted = {key: field(s) for key, field in fields.items()}
        return all(
            log.all("ruling", s.turn or 0, car, action=action, reason=s.referee, **wanted)
            for car in cars
        )

    return claim


def _sanctioned(action):
    def claim(s, log):
        return any(
            (it.action, it.driver_id, it.reason) == (action, log.ids[s.driver], s.referee)
            and getattr(s, "places", it.amount) == it.amount
            for it in log.season.results[log.number].sanctions
        )

    return claim


def _noted(s, log):
    """A note is written in a turn, or in the pause before the next."""
    turns = {event.turn for event in log.all("ruling", action="note", reason=s.note)}
    return turns & {s.turn or 0, (s.turn or 0) + 1}


def _sky(s):
    return {weather_name(it): it for it in ("fine", "light", "heavy")}[s.weather]


def _amount(s):
    return s.amount


# fmt: off
OPENING = {
    "By turn {turn} not one car was left running, and the race had no winner.":
        lambda s, log: log.all("flag", s.turn, finishers=0),
    "{other} was first past the flag, but that was not the end of it.":
        lambda s, log: log.flag[0] == s.other != log.winner(),
    "{referee} disqualified {driver} after the race.": _sanctioned("disqualify"),
    "{referee} dropped {driver} {places} after the race.": _sanctioned("demote"),
    "The result names no winner.": lambda s, log: log.winner() is None,
    "The result names no winner: the best placed is {driver}, in P{position}.":
        lambda s, log: log.struck_out and log.flag[s.position - 1] == s.driver,
    "{driver} was disqualified.": lambda s, log: s.driver == log.struck_out[0],
    "{driver} was disqualified ({cause}).": lambda s, log: (s.driver, s.cause) == log.struck_out,
    "The win went to {driver}.": lambda s, log: log.winner() == s.driver,
    "{driver} led from pole, and ended every turn in front.":
        lambda s, log: not log.changes() and log.grid[0] == s.driver == log.winner(),
    "{driver} won the race.": lambda s, log: log.winner() == s.driver,
    "{driver} won the race for {team}.":
        lambda s, log: log.winner() == s.driver and log.teams[s.driver] == s.team,
    "The race turned when the leader, {other}, went out {when} ({cause}), "
    "and {driver} was there to take the win.":
        lambda s, log: _for_good(s, log) and log.suffered("retirement", s.other, s.turn, s.cause),
    "The race turned when the leader, {other}, hit trouble {when} ({cause}), "
    "and {driver} came through to win.":
        lambda s, log: _for_good(s, log) and log.suffered("trouble", s.other, s.turn, s.cause),
    "Team orders decided it: on turn {turn}, {other} let {driver} through to win.":
        lambda s, log: _for_good(s, log) and log.all("team_order", s.turn, s.driver, position=1),
    "It came down to the very last turn, when {driver} passed {other} for the win.":
        _won_by_passing,
    "{other} led into the very last turn, and {driver} snatched the win.": _won_by_passing,
    "What a finish: a pass on {other} on the very last turn won it for {driver}.": _won_by_passing,
    "It came down to the very last turn, when {other} lost the race to {driver}.": _for_good,
    "The start decided it: {driver} took the lead from {other} and kept it to the end.": _for_good,
    "It was {driver}'s race: in front for {led} of the {turns} turns, "
    "and for good from turn {turn}.":
        lambda s, log: _for_good(s, log)
        and (s.led, s.turns) == (log.leaders().count(s.driver), log.last),
    "{driver} won it on the track, by passing {other} on turn {turn}.": _won_by_passing,
    "One move decided it: on turn {turn}, {driver} passed {other} and went on to win.":
        _won_by_passing,
    "The winning move came on turn {turn}, when {driver} got past {other}.": _won_by_passing,
    "It was settled in the pits: {other} came in from the lead on turn {turn}, "
    "and {driver} led from there to the flag.":
        lambda s, log: _for_good(s, log) and _pitted(s, log),
    "{driver} took the lead from {other} on turn {turn}, and held it to the flag.": _for_good,
    "And that from P{grid} on the grid.": lambda s, log: log.place(log.winner(), 0) == s.grid,
    "The winner had started only P{grid}.": lambda s, log: log.place(log.winner(), 0) == s.grid,
    "For {driver}, it was a first win of the season.": lambda s, log: log.wins(s.driver) == 1,
    "That made it {count} wins this season for {driver}.":
        lambda s, log: log.wins(s.driver) == s.count,
    "That made it {run} in a row for {driver}, and {count} this season.": _in_a_row,
    "It was a wild one, with {troubles}.": _wild,
    "In all, the lead changed hands {count} times.": lambda s, log: len(log.changes()) == s.count,
    "It was a race of {count} changes of lead.": lambda s, log: len(log.changes()) == s.count,
}
CLAIMS = OPENING | {
    "Qualifying was held in {weather}.": lambda s, log: weather_name(log.weather(0)) == s.weather,
    "Pole went to {driver}.": lambda s, log: log.grid[0] == s.driver,
    "{driver} took pole with a total of {total}.": _pole,
    "{driver} took pole with a total of {total}, {gap} clear of {other}.":
        lambda s, log: _pole(s, log) and (log.grid[1], log.best[1]) == (s.other, s.total - s.gap),
    "{driver} took pole by setting a total of {total} before {other} matched it.":
        lambda s, log: _pole(s, log) and log.grid[1] == s.other and _set_it_first(s, log),
    "{team} locked out the front row.":
        lambda s, log: {log.teams[car] for car in log.grid[:2]} == {s.team},
    "{cars} shared the second row.": lambda s, log: s.cars == set(log.grid[2:4]),
    "Championship leader {driver} could manage only P{position}.":
        lambda s, log: _led_the_championship(s, log) and log.place(s.driver, 0) == s.position,
    "A failed attempt cost {cars} a run.":
        lambda s, log: s.cars == log.cars("attempt", failed=True),
    "There was no place on the grid for {cars}.":
        lambda s, log: s.cars | _out_early(log) == set(range(len(log.ids))) - {*log.grid},
    "It was all over in pre-qualifying for {cars}.": lambda s, log: s.cars == _out_early(log),

    "The race began in {weather}.": lambda s, log: weather_name(log.weather(1)) == s.weather,
    "The rain had cleared by the start.":
        lambda s, log: log.weather(0) != "fine" == log.weather(1),
    "The grid was split, with {shares}.": _split,
    "{driver} made a flying start, from P{grid} to P{position}.":
        lambda s, log: (log.place(s.driver, 0), log.place(s.driver, 1)) == (s.grid, s.position),
    "On turn {turn} the weather was {weather}.": lambda s, log: log.weather(s.turn) == _sky(s),
    "Rain was falling by turn {turn}.":
        lambda s, log: log.weather(s.turn - 1) == "fine" != log.weather(s.turn),
    "By turn {turn} the rain had stopped.":
        lambda s, log: log.weather(s.turn - 1) != "fine" == log.weather(s.turn),
    "By turn {turn} it was pouring.": lambda s, log: log.sky(s.turn) == ("light", "heavy"),
    "The rain had eased by turn {turn}.": lambda s, log: log.sky(s.turn) == ("heavy", "light"),
    "Straight away, {who} came in for tyres.":
        lambda s, log: _were(s.who, log.all("pit_stop", s.turn)),

    "Pole-sitter {driver} still led after the opening turn.":
        lambda s, log: log.grid[0] == log.orders[1][0] == s.driver,
    "{driver} got ahead of pole-sitter {other} on the opening turn.": _lead,
    "By turn {turn}, {driver} was in front.": lambda s, log: log.orders[s.turn][0] == s.driver,
    "{driver} still led on turn {turn}.":
        lambda s, log: log.orders[s.turn][0] == s.driver in [log.grid[0], *log.leaders(s.turn)],
    "Pole-sitter {driver} still led on turn {turn}.":
        lambda s, log: log.orders[s.turn][0] == s.driver == log.grid[0],
    "By the flag, {driver} had got in front.": lambda s, log: log.flag[0] == s.driver,
    "{driver}, P{position} on turn {earlier}, had got in front by the flag.":
        lambda s, log: (log.place(s.driver, s.earlier), log.place(s.driver)) == (s.position, 1),
    "{driver}, P{position} on turn {earlier}, was in front by turn {turn}.":
        lambda s, log: log.place(s.driver, s.earlier) == s.position
        and log.orders[s.turn][0] == s.driver,
    "Then, {when}, {driver} took over at the front from {other}!": _lead,
    "{driver} passed {other} for the lead {when}.": _passed,
    "There was a new leader {when}, as {driver} found a way past {other}.":
        lambda s, log: _passed(s, log) and s.driver not in log.leaders(s.turn),
    "{driver} got past {other} to retake the lead {when}.":
        lambda s, log: _passed(s, log) and s.driver in log.leaders(s.turn),
    "{other} pitted {when}, and {driver} was back at the front.":
        lambda s, log: _pitted(s, log) and s.driver in log.leaders(s.turn),
    "{other} gave up the lead to pit {when}, and {driver} took over.": _pitted,
    "When {other} came in for tyres {when}, the lead fell to {driver}.": _pitted,
    "The lead went from {other} to {driver} {when}.": _lead,
    "That left {driver} in the lead.":
        lambda s, log: log.orders[s.turn][0] == s.driver and log.orders[s.turn - 1][0]
        in log.cars("retirement", s.turn) | log.cars("trouble", s.turn),
    "On team orders, {other} handed the lead to {driver} {when}.":
        lambda s, log: _lead(s, log) and log.all("team_order", s.turn, s.driver, other=s.other),
    "On team orders, {other} let {driver} past for P{position} {when}.":
        lambda s, log: log.all("team_order", s.turn, s.driver, other=s.other, position=s.position),

    "From turn {turn} the leaders pitted one after another, {cars}, "
    "which left {driver} in front on turn {last}.": _pitted_in_turn,
    "{other} got in front on turn {turn}, but by turn {last} {driver} was back ahead.":
        _there_and_back,
    "{other} had a spell in the lead from turn {turn}, until {driver} took it back on turn {last}.":
        _there_and_back,
    "The lead passed to {other} on turn {turn}, and on to {driver} on turn {last}.": _handed_on,
    "{other} hit the front on turn {turn}, only to lose out to {driver} on turn {last}.":
        _handed_on,
    "From turn {turn} to turn {last}, {cars} traded the lead {count} times, "
    "and {driver} came out of it in front.": _scramble,
    "Turns {turn} to {last} were a scramble between {cars}: the lead changed hands {count} times, "
    "and ended up with {driver}.": _scramble,
    "There were {count} more changes of lead from turn {turn} to turn {last}, among {cars}, "
    "before {driver} emerged in front.": _scramble,

    "With one turn left {other} led, and {driver} was on the very next square.": _one_to_go,
    "With one turn left {other} led, and {driver} was {squares} behind.": _one_to_go,
    "With one turn left {other} was still in front.": _one_to_go,
    "{driver} had attacked {other} once, and been held off.": _held_off,
    "{driver} had attacked {other} {count} times, and been held off.": _held_off,
    "Then, {when}, {driver} went for it: {total} against {other_total} in the battle, "
    "and past {other}!":
        lambda s, log: _passed(s, log)
        and log.all("battle", s.turn, s.driver, total=s.total, other_total=s.other_total),
    "Then, {when}, {driver} drew alongside {other}, and won the duel by {total} to {other_total}!":
        _duelled,
    "Then, {when}, {driver} rolled double {die}, a flying lap, to pass {other}!":
        lambda s, log: _passed(s, log) and log.all("flying_lap", s.turn, s.driver)
        and any(e.data["dice"] == [s.die] * 2
                for kind in ("start", "challenge") for e in log.all(kind, s.turn, s.driver)),
    "Then, at the restart {when}, {driver} got the jump on {other}!":
        lambda s, log: _passed(s, log) and log.all("start", s.turn, s.driver),

    "Disaster struck {when}, as {driver} retired from the lead ({cause}).":
        lambda s, log: _retired(SimpleNamespace(**vars(s), position=1), log),
    "{driver} retired from P{position} {when}.": _retired,
    "{driver} retired from P{position} {when} ({cause}).": _retired,
    "It was all over {when} for {driver}, who was running P{position} ({cause}).": _retired,
    "Further back, {driver} went out {when} ({cause}).":
        lambda s, log: _retired(s, log) and log.all("retirement", car=s.driver)[0].position > 10,
    "Championship leader {driver} retired from the lead {when} ({cause}).":
        lambda s, log: _retired(SimpleNamespace(**vars(s), position=1), log)
        and _led_the_championship(s, log),
    "Championship leader {driver} retired from P{position} {when} ({cause}).":
        lambda s, log: _retired(s, log) and _led_the_championship(s, log),
    "{driver} set off a pile-up {when} that also took out {cars}.":
        lambda s, log: s.cars <= log.cars("retirement", s.turn)
        and set(log.all("pile_up", s.turn, s.driver)[0].data["cars"]) == {s.driver, *s.cars},
    "{driver} hit trouble {when} ({cause}) and fell from P{was} to P{now}.": _fell,
    "{driver} had a scare {when} ({cause}), but carried on.":
        lambda s, log: log.suffered("trouble", s.driver, s.turn, s.cause)
        and s.driver in log.orders[s.turn],
    "{driver} was handed a drive-through penalty {when}.":
        lambda s, log: log.all("penalty", s.turn, s.driver),
    "Out came the safety car.": _called,
    "That meant another safety car.": lambda s, log: _called(s, log) and s.safety_cars > 1,
    "The safety car came out {when}.": _called,
    "While it was out, {who} took the chance to pit.": _stopped_behind_it,
    "This time {who} came in behind it.":
        lambda s, log: _stopped_behind_it(s, log) and s.safety_cars > 1,

    "{referee} moved {driver} up {squares} {when}.": _ruled("move", squares=lambda s: s.squares),
    "{referee} moved {driver} back {squares} {when}.": _ruled("move", squares=lambda s: -s.squares),
    "{referee} set the weather for qualifying to {weather}.": _ruled("weather", weather=_sky),
    "{referee} set the weather to {weather} {when}.": _ruled("weather", weather=_sky),
    "{referee} sent out the safety car {when}.": _ruled("safety-car"),
    "{referee} brought the safety car in {when}.": _ruled("safety-car-in"),
    "{referee} took {cars} out of the race {when}.": _ruled("retire"),
    "{referee} gave {driver} a drive-through penalty {when}.": _ruled("penalise"),
    "{referee} put {driver} on new {compound} tyres {when}.":
        _ruled("tyres", compound=lambda s: s.compound),
    "{referee} set the tyre life of {driver} to {amount} {when}.": _ruled("life", amount=_amount),
    "{referee} set the body damage of {driver} to {amount} {when}.":
        _ruled("body-damage", amount=_amount),
    "{referee} set the mechanical damage of {driver} to {amount} {when}.":
        _ruled("mechanical-damage", amount=_amount),
    "My notes say: “{note}”": lambda s, log: log.all("ruling", reason=s.note),
    "And: “{note}”": lambda s, log: log.all("ruling", reason=s.note),
    "On the grid, I noted: “{note}”": _noted,
    "At the time, I noted: “{note}”": _noted,
    "My note for turn {turn} reads: “{note}”": _noted,

    "After turn {turn} of {turns}, {driver} leads. The race goes on.":
        lambda s, log: not log.all("flag")
        and (s.turn, s.turns, s.driver) == (log.last, log.race.setup.venue.turns, log.flag[0]),
    "On the way to the flag, {driver} beat off {count} attacks.": _beat_off,
    "An unserved penalty caught up with {driver} at the flag.":
        lambda s, log: log.all("unserved_penalty", car=s.driver),
    "{driver} was the only one to see the flag.": lambda s, log: log.flag == [s.driver],
    "{driver} took the flag, followed by {other}.":
        lambda s, log: log.flag[:2] == [s.driver, s.other],
    "{driver} took the flag behind the safety car, followed by {other}.":
        lambda s, log: log.flag[:2] == [s.driver, s.other] and log.ends[-1]["safety_car"],
    "{driver} took the flag with {other} on the very next square.":
        lambda s, log: log.flag[:2] == [s.driver, s.other] and log.gap(s.driver, s.other) == 1,
    "{driver} took the flag {squares} ahead of {other}.":
        lambda s, log: log.flag[:2] == [s.driver, s.other]
        and log.gap(s.driver, s.other) == s.squares,
    "{driver} crossed the line third.": lambda s, log: log.flag[2] == s.driver,
    "{driver} crossed the line third, from P{grid} on the grid.":
        lambda s, log: log.flag[2] == s.driver == log.grid[s.grid - 1],
    "{cars} completed the podium.":
        lambda s, log: s.cars == set([car for car in log.flag if car != log.struck_out[0]][1:3]),
    "{driver}, who lost the lead on turn {turn}, ended up P{position}.": _deposed,
    "{driver}, who had led into the last turn, fell to P{position}.": _deposed,
    "The car of {driver} took damage: “{note}”": lambda s, log: s.note == f"dent {s.driver}",
    "There was damage for {driver} too: “{note}”": lambda s, log: s.note == f"dent {s.driver}",
    "{team} went home with a one-two.": _one_two,
    "The plan for {driver} was {count} stop ({tyres}).": _planned,
    "The plan for {driver} was {count} stops ({tyres}).": _planned,
    "{driver} went the distance without a stop, on {tyres} tyres.": _planned,
    "{driver} stopped on turn {turns}.": _stopped_on,
    "{driver} stopped on turns {turns}.": _stopped_on,
    "The undercut worked for {driver}, who stopped on turn {turn}, got ahead of {other} "
    "(in on turn {other_turn}) and stayed there.":
        lambda s, log: _jumped(s, log) and s.turn < s.other_turn,
    "Staying out paid for {driver}, who stopped on turn {turn}, rejoined ahead of {other} "
    "(in on turn {other_turn}) and stayed there.":
        lambda s, log: _jumped(s, log) and s.turn > s.other_turn,
    "Further back, {driver} came through from P{grid} on the grid to P{position}.":
        lambda s, log: (log.place(s.driver, 0), log.place(s.driver)) == (s.grid, s.position),
    "{driver}, down in P{low} after trouble on turn {turn}, fought back to P{position}.":
        lambda s, log: log.all("trouble", s.turn, s.driver)
        and (log.place(s.driver, s.turn), log.place(s.driver)) == (s.low, s.position),
    "The fastest lap went to {driver}.": lambda s, log: log.all("fastest_lap", car=s.driver),
    "The race claimed {who}.": _claimed,
    "The race also claimed {who}.": _claimed,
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
