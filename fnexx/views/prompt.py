"""The question in hand as data: its words, its odds, and the numbers needed to answer it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fnexx.common.i18n import N_, _, comma_list, sentences
from fnexx.league.hand_play.orders import rejoin
from fnexx.league.hand_play.play import HandPlay
from fnexx.race.events import PRE_QUALIFYING
from fnexx.race.questions import Question
from fnexx.race.rules.length import pit_turns
from fnexx.race.state import Car, Race
from fnexx.views.board import timing
from fnexx.views.roll_odds import Odds, odds_of
from fnexx.views.words import compound_label, compound_name, squares_text, turns_text, weather_name

_HEADLINES = {
    "weather": N_("Roll for the weather, with a rain rating of {rain}."),
    "rain_starts": N_("Roll to see whether it starts to rain, with a rain rating of {rain}."),
    "rain_changes": N_("Roll to see whether the rain changes."),
    "safety_car_stay": N_("Roll for how long the safety car stays out."),
    "attempt": N_("{driver} goes out for attempt {attempt}, with driving value {value}."),
    "start": N_("{driver} (P{position}) rolls for the start."),
    "leader": N_("{driver} leads, and rolls to pull away."),
    "challenge": N_("{driver} (P{position}) rolls to challenge {other}, at margin {margin}."),
    "reply": N_("{driver} (P{position}) rolls to keep {other} at a distance."),
    "defence": N_("{driver} (P{position}) rolls to defend against {other}."),
    "duel": N_("{driver} is side by side with {other}: the higher roll wins the duel."),
    "lapping": N_("{driver} (P{position}) rolls to lap {other}."),
    "blame": N_("Roll for the blame: did {driver} or {other} cause the accident?"),
    "trouble": N_("{driver} rolls on the trouble table."),
    "accident": N_("{driver} rolls for the kind of accident."),
    "amount": N_("{driver} rolls for how bad it is."),
    "penalty": N_("Roll to see whether {driver} is given a penalty."),
    "safety_car": N_("Roll to see whether the safety car comes out."),
    "burst": N_("{driver} rolls to keep going on a burst tyre."),
    "crew": N_("Roll for the crew at the stop of {driver}."),
    "qualifying_tyres": N_("Which tyres does {driver} qualify on? Weather: {weather}."),
    "starting_tyres": N_("Which tyres does {driver} start on? Weather: {weather}."),
    "attack": N_("{driver} (P{position}) is behind {other} at margin {margin}. Challenge?"),
    "battle": N_("{driver} (P{position}) has rolled, right behind {other}. Battle?"),
    "pit": N_("Does {driver} (P{position}) stop?"),
    "first_in": N_("The crew cannot serve them all this turn. Who comes in first?"),
    "retire": N_("{driver} (P{position}) is badly damaged. Retire?"),
}
_PRE_QUALIFYING = N_("{driver} goes out to pre-qualify, with driving value {value}.")
_ABOUT_TYRES = ("qualifying_tyres", "starting_tyres", "pit")
_PIT_CALLS = {
    "burst": N_("A tyre has burst."),
    "weather": N_("The weather has turned to {weather}."),
    "safety-car": N_("The safety car is out."),
    "damage": N_("A stop would repair body damage {damage}."),
    "advice": N_("The automatic driver would stop now."),
    "worn": N_("The tyres are at the end of their life."),
}


class NewTyres(NamedTuple):
    compound: str
    value: int
    """The car's driving value on them."""
    life: int


class Prompt(NamedTuple):
    headline: str
    """What the weekend is waiting for, in a sentence."""
    question: Question | None = None
    """None in a pause, and once it is over."""
    default: str | int | None = None
    """The option that a standing order or the automatic driver would take."""
    odds: Odds | None = None
    notes: Sequence[str] = ()
    """The other numbers that the player needs."""
    tyres: Sequence[NewTyres] = ()
    """Where the question is about them."""

    def tyres_in_words(self) -> list[str]:
        sets = [f"{compound_label(it.compound)} {it.value}/{it.life}" for it in self.tyres]
        return [_("Value/life when new: {tyres}.").format(tyres=comma_list(sets))] if sets else []


def prompt(play: HandPlay, names: Sequence[str]) -> Prompt:
    if (question := play.asked) is None:
        return Prompt(_next_up(play))
    weekend, race = play.weekend, play.weekend.state
    facts = question.context | {"weather": weather_name(race.weather)}
    if question.car is not None:
        facts |= {"driver": names[question.car], "position": race.cars[question.car].place + 1}
    if question.other is not None:
        facts["other"] = names[question.other]
    is_pre_qualifying = question.context.get("attempt") == PRE_QUALIFYING
    ordered = play.wall.ordered(weekend, question)
    return Prompt(
        _(_PRE_QUALIFYING if is_pre_qualifying else _HEADLINES[question.purpose]).format(**facts),
        question,
        weekend.suggestion() if ordered is None else ordered,
        odds_of(weekend, question),
        [] if question.car is None else [*_notes(play, question, race, question.car, names)],
        new_tyres(race, question.car or 0) if question.purpose in _ABOUT_TYRES else [],
    )


def _next_up(play: HandPlay) -> str:
    weekend, question = play.weekend, play.question
    if question is None:
        return _("The flag is out.")
    if question.purpose == "attempt":
        return _("Next: {run}.").format(run=timing(weekend, question.context["attempt"]).title)
    if weekend.phase == "qualifying":
        return _("Next: qualifying.")
    if question.purpose == "weather":
        return _("Next: the weather for the race.")
    if question.purpose != "referee":
        return _("Paused in turn {turn}.").format(turn=weekend.turn)
    return _("Next: turn {turn}.").format(turn=weekend.turn)


def _notes(
    play: HandPlay, question: Question, race: Race, index: int, names: Sequence[str]
) -> Iterator[str]:
    car = race.cars[index]
    match question.purpose:
        case "qualifying_tyres" | "starting_tyres":
            yield from _tyre_choice(race, question.context.get("kept_for_race", False))
        case "pit":
            yield from _pit_call(play, question, race, car)
        case "attack" if "swap" in question.options:
            yield _("They are team-mates, and may swap places without dice.")
        case "first_in":
            for mate in map(int, question.options):
                yield f"{names[mate]}: {_condition(race.cars[mate])}"
        case "retire":
            message = _("Damage {damage}, of which a stop repairs {body}. Driving value {value}.")
            yield message.format(damage=car.damage, body=car.body_damage, value=car.value)


def _tyre_choice(race: Race, kept_for_race: bool) -> Iterator[str]:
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
    loss, position = rejoin(race, car)
    cost = _("A stop costs about {squares}: P{position} if nobody else stops.")
    yield sentences(
        reason.format(weather=weather_name(race.weather), damage=car.body_damage),
        cost.format(squares=squares_text(loss), position=position),
    )
    to_go = _("{turns} to go.").format(turns=turns_text(venue.turns - race.turn + 1))
    is_closed_next = race.turn < venue.turns and race.turn + 1 not in pit_turns(venue, rules)
    closed = _("The pit lane is closed next turn.") if is_closed_next else ""
    yield sentences(_condition(car), to_go, closed)


def _condition(car: Car) -> str:
    return _("Value {value} on {compound} tyres, life {life}, fade {fade}.").format(
        value=car.value, compound=compound_name(car.compound), life=car.life_left, fade=car.fade
    )


def new_tyres(race: Race, car: int) -> list[NewTyres]:
    values, damage = race.fresh_values[car][race.weather], race.cars[car].mechanical_damage
    tyres = race.setup.entries[car].tyres
    return [NewTyres(name, values[name] - damage, tyres[name].life) for name in tyres]
