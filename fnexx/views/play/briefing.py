"""The numbers and the odds that the player needs to answer a question."""

from collections.abc import Iterator, Sequence

from fnexx.common.i18n import N_, _, comma_list, sentences
from fnexx.league.hand_play.play import HandPlay
from fnexx.race.chances import chart
from fnexx.race.questions import Question
from fnexx.race.rules.length import pit_turns
from fnexx.race.rules.pits import stop_loss
from fnexx.race.setup import COMPOUNDS
from fnexx.race.state import Car, Race
from fnexx.race.weekend import Weekend
from fnexx.views.play import odds
from fnexx.views.play.board import compound_label
from fnexx.views.play.timing import best_times, places_that_go_through
from fnexx.views.words import compound_name, squares_text, turns_text, weather_name

_PIT_CALLS = {
    "burst": N_("A tyre has burst."),
    "weather": N_("The weather has turned to {weather}."),
    "safety-car": N_("The safety car is out."),
    "damage": N_("A stop would repair body damage {damage}."),
    "advice": N_("The automatic driver would stop now."),
    "worn": N_("The tyres are at the end of their life."),
}


def briefing(play: HandPlay, question: Question, names: Sequence[str]) -> list[str]:
    race = play.weekend.state
    if lines := chart(race.setup.rules, question, race.weather):
        return [odds.chart_odds(lines)]
    if question.car is None:
        return []
    car = race.cars[question.car]
    match question.purpose:
        case "qualifying_tyres" | "starting_tyres":
            return [*_tyre_choice(race, car, question.context.get("kept_for_race", False))]
        case "pit":
            return [*_pit_call(play, question, race, car)]
        case "first_in":
            waiting = (race.cars[int(index)] for index in question.options)
            return [f"{names[mate.index]}: {_condition(mate)}" for mate in waiting]
        case "retire":
            message = _("Damage {damage}, of which a stop repairs {body}. Driving value {value}.")
            return [message.format(damage=car.damage, body=car.body_damage, value=car.value)]
    line = _odds(play.weekend, question, car, names)
    return [line] if line else []


def _odds(weekend: Weekend, question: Question, car: Car, names: Sequence[str]) -> str | None:
    rules, context = weekend.setup.rules, question.context
    other = context.get("other_value", 0)
    match question.purpose:
        case "attack" | "challenge":
            margin, on_leader = context["margin"], car.place == 1
            committed = question.purpose == "challenge" and weekend.answers[-1].value == "battle"
            return odds.challenge_odds(rules, car.value, other, margin, on_leader, committed)
        case "battle":
            return odds.battle_odds(rules, car.value, context["total"], other)
        case "defence" if question.other is not None:
            threat = odds.battle_odds(rules, other, context["against"], car.value)
            return f"{names[question.other]} {threat}"
        case "reply" if question.other is not None:
            threat = odds.reply_odds(rules, other, context["against"], car.value, car.place == 0)
            return f"{names[question.other]} {threat}"
        case "duel":
            return odds.duel_odds(rules, context["against"] and weekend.answers[-1].value)
        case "trouble" | "accident":
            return odds.trouble_odds(rules, in_accident=question.purpose == "accident")
        case "start":
            return odds.start_odds(rules, car.value)
        case "attempt":
            return _attempt_odds(weekend, car, context["attempt"])
    return None


def _attempt_odds(weekend: Weekend, car: Car, attempt: int) -> str | None:
    """None until somebody has set a time to beat."""
    if not (times := best_times(weekend, attempt)):
        return None
    places = places_that_go_through(weekend, attempt)
    through = list(times)[:places]
    cut = times[through[-1]] if len(through) == places and car.index not in through else None
    fastest, own_best = max(times.values()), times.get(car.index)
    return odds.attempt_odds(weekend.setup.rules, car.value, fastest, own_best, cut)


def _tyre_choice(race: Race, car: Car, kept_for_race: bool) -> Iterator[str]:
    yield _new_tyres(race, car)
    length = _("The race has {turns}.").format(turns=turns_text(race.setup.venue.turns))
    wear = turns_text(race.setup.rules.tyres.qualifying_wear)
    if kept_for_race:
        kept = _("It starts on this set, {wear} older, unless the weather changes.")
        yield sentences(length, kept.format(wear=wear))
    else:
        yield length if race.turn else _("This set is for this part of qualifying only.")


def _pit_call(play: HandPlay, question: Question, race: Race, car: Car) -> Iterator[str]:
    reason = _(_PIT_CALLS[play.wall.pit_call(play.weekend, question) or "advice"])
    venue, rules = race.setup.venue, race.setup.rules
    loss = stop_loss(rules, 0, race.safety_car > 0)
    rejoins = sum(other.square >= car.square - loss for other in race.order)
    cost = _("A stop costs about {squares}: P{position} if nobody else stops.")
    yield sentences(
        reason.format(weather=weather_name(race.weather), damage=car.body_damage),
        cost.format(squares=squares_text(loss), position=rejoins),
    )
    to_go = _("{turns} to go.").format(turns=turns_text(venue.turns - race.turn + 1))
    is_closed_next = race.turn < venue.turns and race.turn + 1 not in pit_turns(venue, rules)
    closed = _("The pit lane is closed next turn.") if is_closed_next else ""
    yield sentences(_condition(car), to_go, closed)
    yield _new_tyres(race, car)


def _condition(car: Car) -> str:
    return _("Value {value} on {compound} tyres, life {life}, fade {fade}.").format(
        value=car.value, compound=compound_name(car.compound), life=car.life_left, fade=car.fade
    )


def _new_tyres(race: Race, car: Car) -> str:
    values = race.fresh_values[car.index][race.weather]
    tyres = race.setup.entries[car.index].tyres
    sets = [
        f"{compound_label(c)} {values[c] - car.mechanical_damage}/{tyres[c].life}"
        for c in COMPOUNDS
    ]
    return _("Value/life when new: {tyres}.").format(tyres=comma_list(sets))
