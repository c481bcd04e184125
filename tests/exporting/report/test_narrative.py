from collections import Counter
from random import Random

from fnexx.exporting.report.narrative import narrate
from fnexx.exporting.report.rounds import RoundReport
from fnexx.league.hand_play.orders import Order
from fnexx.league.league import League
from fnexx.race.rules.referee import Ruling
from fnexx.views.cast import Cast
from scripts import translations
from tests.support.hand_play import sitting
from tests.support.leagues import LEAGUE, small_season
from tests.support.race_claims import CLAIMS, Log
from tests.support.race_reading import read
from tests.support.reports import play, stop_everyone

CHANGEABLE = {"weather.light_from": 9, "weather.rain_starts_from": 10, "weather.wetter_from": 5}
CROWDED = {"qualifying.format": "knockout", "qualifying.grid_size": 22, "lapping.enabled": "yes"}
CROWDED["lapping.extra_squares"] = 0


def meddling_referee(seed):
    luck = Random(seed).random

    def referee(state):
        if luck() > 0.2:
            return None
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
    play(penalise_the_leader_twice)
    fnexx("penalty 3", fnexx.json("results 3")[0]["driver"], "--disqualify", "--reason", "fuel")
    fnexx("rules set qualifying.grid_size 1")
    play()
    fnexx("rules set qualifying.grid_size 26")
    play(until=lambda weekend: weekend.turn == 9)


def team_orders_after_pre_qualifying(fnexx):
    sample_season(fnexx, 4, {"qualifying.grid_size": 22, "qualifying.pre_qualifying": 24})
    fnexx("rules set challenge.team_orders yes")
    for driver in fnexx.json("list drivers")[2:8]:  # so that the leader's pursuer is a team-mate
        fnexx("set drivers", driver["name"], "--team", "Abramovich")
    with sitting(League(LEAGUE)) as race:
        race.give([Order(car, "swap", 6) for car in range(26)])
        race.finish()


def checked_sentences(season, number):
    report, log = RoundReport(season, Cast(season), number), Log(season, number)
    who = {name: car for car, who in enumerate(report.cars) for name in (who.name, who.short)}
    narrative = narrate(report)
    said = list(read([*narrative.qualifying, *narrative.race], who, report.distance))
    for template, sentence in said:
        assert CLAIMS[template](sentence, log), (season.name, number, template, sentence)
    assert said[-1][1].safety_cars == len(log.all("safety_car"))
    falls = [(s.driver, s.turn) for template, s in said if "P{now}" in template]
    assert len(falls) == len(set(falls)), "a turn's loss of places is told once"
    leads_lost = [s.turn for template, s in said if "retired from the lead" in template]
    assert len(leads_lost) <= len(set(leads_lost)) + 1, "a mass withdrawal is one sentence"
    if season.results.get(number) and log.flag:
        kept = [line.driver_id for line in season.results[number].placings if line.position]
        is_changed = kept != [log.ids[car] for car in log.flag]
        assert is_changed == said[-1][0].startswith("These are the places at the flag")
    told = " ".join(narrative.race)
    for car in {*log.cars("retirement"), *log.leaders()}:
        assert report.cars[car].short in told, "every leader and every retirement is told"
    return [template for template, _sentence in said]


def test_every_sentence_is_true_of_the_log(fnexx):
    for seed, rules in enumerate([{}, CHANGEABLE, CROWDED]):
        sample_season(fnexx, seed, rules)
        fnexx("season run --until 12")
    sample_season(fnexx, 3, CHANGEABLE)
    for number in range(8):
        play(meddling_referee(number))
    team_orders_after_pre_qualifying(fnexx)
    oddities(fnexx)

    used = Counter()
    with League(LEAGUE).reading_all() as stored:
        for season in stored:
            for number in season.begun:
                used.update(checked_sentences(season, number))
    # A change to the dice or the automatic driver may cost these seeds a rare sentence or two.
    never_said = set(CLAIMS) - set(used)
    assert len(never_said) <= 3, never_said


def test_every_sentence_that_can_be_said_has_a_claim():
    tellers = (translations.ROOT / "fnexx/exporting/report/narrative").glob("tell_*.py")
    messages = translations.messages(tellers).values()
    wordings = {text for entry in messages for text in (entry.msgid, entry.msgid_plural)}
    assert {text for text in wordings if text.endswith(".")} == set(CLAIMS)


def test_a_driver_is_named_in_full_once(fnexx):
    sample_season(fnexx, 1, {})
    fnexx("race")
    with League(LEAGUE).reading() as season:
        report = RoundReport(season, Cast(season), 1)
        text = " ".join(paragraph for part in narrate(report) for paragraph in part)
        winner = report.winner
    assert text.count(winner.name) == 1 < text.count(winner.short)
    assert text.index(winner.name) < text.index(winner.short)
