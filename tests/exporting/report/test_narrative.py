from collections import Counter
from dataclasses import replace
from random import Random
from unittest.mock import patch

from fnexx.exporting.report.narrative import narrate
from fnexx.exporting.report.rounds import RoundReport
from fnexx.league.hand_play.orders import Order
from fnexx.league.league import League, Step
from fnexx.league.races import racing, storing
from fnexx.league.races.paper import paper_race
from fnexx.race.paper import CarFacts, Note, RaceFacts
from fnexx.race.rules.referee import Ruling
from fnexx.views.cast import Cast
from scripts import translations
from tests.support.hand_play import sitting
from tests.support.leagues import LEAGUE, small_season
from tests.support.race_claims import CLAIMS, OPENING
from tests.support.race_log import Log
from tests.support.race_reading import read
from tests.support.reports import play, stop_everyone

CHANGEABLE = {"weather.light_from": 9, "weather.rain_starts_from": 10, "weather.wetter_from": 5}
CROWDED = {"qualifying.format": "knockout", "qualifying.grid_size": 22, "lapping.enabled": "yes"}
CROWDED["lapping.extra_squares"] = 0


def meddling_referee(seed):
    luck = Random(seed).random

    def referee(state):
        if luck() > 0.25:
            return None
        if luck() < (0.2 if state.turn > 1 else 0.8):
            return Ruling("note", reason=f"note {luck():.4f}")
        car = state.order[int(luck() * min(3, len(state.order)))].index
        rulings = [Ruling("move", car, -4), Ruling("penalise", car), Ruling("retire", car)]
        rulings += [Ruling("weather", weather=weather) for weather in ("fine", "heavy")]
        rulings += [Ruling("safety-car-in" if state.safety_car else "safety-car")] * 2
        rulings += [Ruling("move", car, 2), Ruling("tyres", car, compound="hard")]
        if state.turn > 1:
            amounts = ("life", "body-damage", "mechanical-damage")
            rulings += [Ruling(action, car, amount=2) for action in amounts]
        return rulings[int(luck() * len(rulings))]._replace(reason="a whim" * (luck() < 0.5))

    return referee


def penalise_the_leader_twice(state):
    leader = state.order[0]
    return Ruling("penalise", leader.index) if state.turn == 2 and leader.penalties < 2 else None


def sample_season(fnexx, seed, rules):
    fnexx(f"season new s{seed} --seed {seed}")
    for key, value in rules.items():
        fnexx(f"rules set {key} {value}")


def oddities(fnexx):
    """What chance alone would hardly bring."""
    small_season(fnexx, rounds=5)
    play(stop_everyone)
    play(lambda state: stop_everyone(state) if len(state.order) > 1 else None)
    fnexx("set circuits Monaco --turns 2")
    fnexx("qualify --play", input="note first\nnote second\nweather light: fog\nfinish")
    play(penalise_the_leader_twice)
    fnexx("penalty 3", fnexx.json("results 3")[0]["driver"], "--disqualify", "--reason", "fuel")
    fnexx("rules set qualifying.grid_size 1")
    play()
    fnexx("rules set qualifying.grid_size 26")
    head_start = iter([Ruling("move", 0, 200)])
    play(lambda state: next(head_start, None))
    fnexx("add calendar Ricard")
    play(until=lambda weekend: weekend.turn == 9)


def team_orders_after_pre_qualifying(fnexx):
    sample_season(fnexx, 4, {"qualifying.grid_size": 22, "qualifying.pre_qualifying": 24})
    fnexx("rules set challenge.team_orders yes")
    for driver in fnexx.json("list drivers")[2:8]:  # so that the leader's pursuer is a team-mate
        fnexx("set drivers", driver["name"], "--team", "Abramovich")
    with sitting(League(LEAGUE)) as race:
        race.give([Order(car, "swap", 6) for car in range(26)])
        race.finish()


def scripted(*script):
    """A race in which nobody moves but by the `script`, of turn, purpose, place and answer."""
    answers = list(script)
    quiet = {"start": (1, 2), "leader": (1, 2), "attack": "hold", "pit": "stay", "weather": (1, 2)}
    quiet["safety_car_stay"] = (1,)
    with League(LEAGUE).changing(Step("test")) as season:
        weekend = racing.next_meeting(season).weekend
        weekend.run_qualifying()
        while question := weekend.question:
            place = None if question.car is None else weekend.state.cars[question.car].place + 1
            is_due = answers and answers[0][:3] == (question.turn, question.purpose, place)
            answer = answers.pop(0)[3] if is_due else quiet.get(question.purpose)
            weekend.answer(answer(weekend.state) if callable(answer) else answer)
        assert not answers
        storing.store_race(season, weekend)


def leader_ahead(state):
    return Ruling("move", state.order[0].index, 1)


def rare_wins(fnexx):
    """In a duel, at a restart, on team orders, at the third try, and by the leader's spin."""
    small_season(fnexx, name="scripted", rounds=5)
    for driver in fnexx.json("list drivers"):
        fnexx("set drivers", driver["name"], "--team", "Red")
    for circuit in {it["circuit"] for it in fnexx.json("list calendar")}:
        fnexx("set circuits", circuit, "--turns", "5")
    fnexx("rules set challenge.team_orders yes")
    fnexx("rules set challenge.surge_from 4")
    fnexx("rules set start.great_from 26")

    def attack(turn, stance, answer, dice, other_dice):
        rolls = [(turn, "challenge", 2, dice), (turn, answer, 1, other_dice)]
        return [(turn, "attack", 2, stance), *rolls]

    scripted((3, "attack", 2, "swap"))
    held_off = [it for turn in (2, 3) for it in attack(turn, "battle", "defence", (3, 4), (3, 4))]
    scripted(*held_off, *attack(4, "battle", "defence", (5, 6), (1, 2)))
    duel = [(3, "duel", 2, (5, 6)), (3, "duel", 1, (1, 2))]
    scripted(
        (2, "referee", None, leader_ahead), *attack(3, "challenge", "reply", (5, 6), (1, 2)), *duel
    )
    fnexx("rules set challenge.leader_rolls yes")
    scripted((3, "leader", 1, (1, 1)), (3, "trouble", 1, (1, 5)))
    scripted((2, "referee", None, Ruling("safety-car")), (3, "start", 2, (5, 6)))


def true_sentences(report, log):
    """Each sentence's template and what it says, once that is found to be true."""
    drivers = {log.ids.index(driver): who for driver, who in report.drivers.items()}
    names = {name: car for car, who in drivers.items() for name in (who.name, who.short)}
    story = narrate(report)
    said = list(
        read(
            [*story.opening, *story.qualifying, *story.course, *story.finish],
            names,
            log.race.distance,
        )
    )
    for template, sentence in said:
        assert CLAIMS[template](sentence, log), (log.season.name, log.number, template, sentence)
    return said


def checked(report, log):
    said, story = true_sentences(report, log), narrate(report)
    drivers = {log.ids.index(driver): who for driver, who in report.drivers.items()}
    if report.result and log.flag:
        assert said[0][0] in OPENING
        kept = [line.driver_id for line in report.result.placings if line.position]
        is_changed = kept != [log.ids[car] for car in log.flag]
        assert is_changed == any(it.startswith("These are the places") for it, _sentence in said)
    for car in log.cars("retirement"):
        assert drivers[car].short in " ".join(story.race), "every retirement is told"
    return said


def checked_sentences(season, number):
    report, log = RoundReport(season, Cast(season), number), Log(season, number)
    said, story = checked(report, log), narrate(report)
    assert said[-1][1].safety_cars == len(log.all("safety_car"))
    falls = [(s.driver, s.turn) for template, s in said if "P{now}" in template]
    assert len(falls) == len(set(falls)), "a turn's loss of places is told once"
    told = " ".join([*story.qualifying, *story.race])
    for car in log.leaders():
        assert report.cars[car].short in told, "every leader is told"
    for ruling in log.all("ruling"):
        assert ruling.reason in told, "every note and every reason is told"
    if report.result and log.flag:
        assert story.deciding_turn == [log.last, *log.changes()][-1]
        deposed = log.orders[story.deciding_turn - 1][0]
        if deposed in log.flag[3:]:
            assert any("ended up P" in it or "fell to P" in it for it, _s in said)
        course = [(template, s) for template, s in said if template not in OPENING]
        dated = [s.turn for template, s in course if "{when}" in template or "{last}" in template]
        assert dated == sorted(dated), "the course of the race is told in order"
    return [template for template, _sentence in said]


def checked_on_paper(season, number):
    """What a copy says, however much of it is missing, is true of the race that it copies."""
    log, luck = Log(season, number, on_paper=True), Random(number).random
    report = RoundReport(season, Cast(season), number)
    share = (1, 0.6, 1, None)[number % 4]
    report.race, report.paper = None, share and copied(log, lambda: luck() < share)
    if number == 6:  # only one early turn's leader
        for car in report.paper.cars:
            car.positions = {2: 1} if car.positions.get(2) == 1 else {}
    return [template for template, _sentence in checked(report, log)]


def checked_with_a_disqualification(season):
    """One that is part of an imported result, with the others moved up or left where they were."""
    said = []
    for place, cause, moved_up in ((1, None, 0), (2, "fuel", 1)):
        log, report = Log(season, 1), RoundReport(season, Cast(season), 1)
        log.struck_out, lines = (log.flag[place - 1], cause), [*season.classifications[1]]
        out = lines.pop(place - 1)._replace(position=None, status="dsq", cause=cause)
        lines = [
            it._replace(position=it.position - moved_up) if (it.position or 0) > place else it
            for it in lines
        ]
        if moved_up:  # the only places that such a result knows
            log.flag.remove(log.struck_out[0])
        with patch.dict(season.flagged, {report.key: [*lines, out]}):
            report.race = report.paper = None
            report.result = replace(report.result, placings=[*lines, out])
            said += [template for template, _sentence in true_sentences(report, log)]
    return said


def copied(log, is_written):
    notes = [Note(e.reason, e.turn or None) for e in log.all("ruling", action="note")]
    turns = range(1, log.last + 1)
    since = next((turn for turn in turns if is_written()), log.last)
    facts = RaceFacts(
        log.race.distance,
        log.race.knockout,
        weather={turn: log.weather(turn) for turn in turns if turn >= since},
        safety_car=[turn for turn in turns if log.ends[turn]["safety_car"]],
        notes=notes,
    )
    cars = {driver: CarFacts() for driver in log.ids}
    for car, own in enumerate(cars.values()):
        own.positions = {
            n: log.place(car, n) for n in turns if car in log.orders[n] and is_written()
        }
        own.stops = log.stops(car)
        own.damage = f"dent {car}" if car in log.flag[:2] else ""
    placings = log.season.classifications[log.number]
    return paper_race(
        facts, cars, [it if is_written() else it._replace(cause=None) for it in placings]
    )


def test_every_sentence_is_true_of_the_log(fnexx):
    for seed, rules in enumerate([{}, CHANGEABLE, CROWDED]):
        sample_season(fnexx, seed, rules)
        fnexx("season run --until 12")
    sample_season(fnexx, 3, CHANGEABLE)
    for number in range(8):
        play(meddling_referee(number))
    fnexx("penalty 2", fnexx.json("results 2")[0]["driver"], "--places", "2", "--reason", "a jump")
    team_orders_after_pre_qualifying(fnexx)
    oddities(fnexx)
    rare_wins(fnexx)

    used = Counter()
    with League(LEAGUE).reading_all() as stored:
        for season in stored:
            for number in season.begun:
                used.update(checked_sentences(season, number))
            for number in season.played:
                used.update(checked_on_paper(season, number))
        used.update(checked_with_a_disqualification(stored[0]))
    # A change to the dice or the automatic driver may cost these seeds a rare sentence or two.
    never_said = set(CLAIMS) - set(used)
    assert len(never_said) <= 3, "\n".join(never_said)


def test_every_sentence_that_can_be_said_has_a_claim():
    tellers = (translations.ROOT / "fnexx/exporting/report/narrative").glob("tell_*.py")
    messages = translations.messages(tellers).values()
    wordings = {text for entry in messages for text in (entry.msgid, entry.msgid_plural)}
    assert {text for text in wordings if text.endswith((".", "!", "”"))} == set(CLAIMS)


def test_a_driver_is_named_in_full_once(fnexx):
    sample_season(fnexx, 1, {})
    fnexx("race")
    with League(LEAGUE).reading() as season:
        report = RoundReport(season, Cast(season), 1)
        text = " ".join(narrate(report).race)
        winner = report.winner
    assert text.count(winner.name) == 1 < text.count(winner.short)
    assert text.index(winner.name) < text.index(winner.short)
