"""Each question in words: a headline, the facts to decide on, and what to type."""

from collections.abc import Iterator, Sequence

from fnexx.i18n import N_, _, comma_list, ngettext
from fnexx.league.hand_play.game import Game
from fnexx.race.length import pit_turns
from fnexx.race.pits import stop_loss
from fnexx.race.questions import Question
from fnexx.race.setup import COMPOUNDS
from fnexx.race.state import Car, Race
from fnexx.text.play import odds
from fnexx.text.play.board import compound_label
from fnexx.text.play.timing import best_times, run_name
from fnexx.text.race_words import (
    compound_name,
    sentences,
    squares_text,
    turns_text,
    weather_name,
)

_HEADLINES = {
    "weather": N_("Roll for the weather, with a rain rating of {rain}."),
    "rain_starts": N_("Roll to see whether it starts to rain, with a rain rating of {rain}."),
    "rain_changes": N_("Roll to see whether the rain changes."),
    "safety_car_stay": N_("Roll for how long the safety car stays out."),
    "attempt": N_("{driver} goes out for attempt {attempt}, with driving value {value}."),
    "start": N_("{driver} (P{position}) rolls for the start."),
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
_PIT_CALLS = {
    "burst": N_("A tyre has burst."),
    "weather": N_("The weather has turned to {weather}."),
    "safety-car": N_("The safety car is out."),
    "damage": N_("A stop would repair body damage {damage}."),
    "advice": N_("The automatic driver would stop now."),
    "worn": N_("The tyres are at the end of their life."),
}


def headline(game: Game, names: Sequence[str]) -> str:
    """What the weekend is waiting for, in a sentence."""
    question, race = game.asked, game.weekend.state
    if question is None:
        return _next_up(game)
    facts = question.context | {"weather": weather_name(race.weather)}
    if question.car is not None:
        facts |= {"driver": names[question.car], "position": race.cars[question.car].place + 1}
    if question.other is not None:
        facts["other"] = names[question.other]
    return _(_HEADLINES[question.purpose]).format(**facts)


def facts(game: Game, question: Question, names: Sequence[str]) -> list[str]:
    """The numbers and the odds behind a question."""
    race, rules, context = game.weekend.state, game.weekend.setup.rules, question.context
    if chart := odds.chart(rules, question):
        return [chart]
    if question.car is None:
        return []
    car, other = race.cars[question.car], context.get("other_value", 0)
    match question.purpose:
        case "attack" | "challenge":
            return [odds.challenge_odds(rules, car.value, other, context["margin"], car.place == 1)]
        case "battle":
            return [odds.battle_odds(rules, car.value, context["total"], other)]
        case "defence" if question.other is not None:
            threat = odds.battle_odds(rules, other, context["against"], car.value)
            return [f"{names[question.other]} {threat}"]
        case "reply" if question.other is not None:
            threat = odds.reply_odds(rules, other, context["against"], car.value, car.place == 0)
            return [f"{names[question.other]} {threat}"]
        case "duel" if context["against"]:
            return [_("The roll to beat is {total}.").format(total=context["against"])]
        case "trouble" | "accident":
            return [odds.trouble_odds(rules, in_accident=question.purpose == "accident")]
        case "start":
            return [odds.start_odds(rules, car.value)]
        case "attempt" if times := best_times(game.weekend, context["attempt"]):
            return [odds.attempt_odds(rules, car.value, max(times.values()), times.get(car.index))]
        case "qualifying_tyres" | "starting_tyres":
            return [*_tyre_choice(race, car, context.get("kept_for_race", False))]
        case "pit":
            return [*_pit_call(game, question, race, car)]
        case "first_in":
            waiting = (race.cars[int(index)] for index in question.options)
            return [f"{names[mate.index]}: {_condition(mate)}" for mate in waiting]
        case "retire":
            message = _("Damage {damage}, of which a stop repairs {body}. Driving value {value}.")
            return [message.format(damage=car.damage, body=car.body_damage, value=car.value)]
    return []


def tips(question: Question) -> Iterator[str]:
    """Worth saying the first time that such a question comes up."""
    if question.purpose == "attack" and "battle" in question.options:
        yield _("`challenge` shows you the roll before you choose; `battle` commits now.")
    if question.purpose == "attack":
        yield _("To be asked less: `hold until 12`, `challenge until 12`, `push` or `auto`.")
    elif question.purpose == "pit":
        yield _("To plan ahead: `stay until 14`, or `stop on 14 for hard`.")


def input_line(game: Game, names: Sequence[str]) -> str:
    """The line on which the player types. What Enter does stands in brackets."""
    question = game.asked
    if game.question is None:
        return f"{_next_up(game)} [results] undo > "
    if question is None:
        return f"{_next_up(game)} [turn] incident finish help > "
    if question.dice:
        message = ngettext("{count} die [roll for me]", "{count} dice [roll for me]", question.dice)
        return f"  {message.format(count=question.dice)} > "
    default = game.wall.ordered(game.weekend, question)
    if default is None:
        default = game.weekend.suggestion()
    words = (
        f"[{_word(option, names)}]" if option == default else _word(option, names)
        for option in question.options
    )
    roll = " " + _("(or roll now)") if game.may_challenge_with_dice else ""
    return f"  {' '.join(words)}{roll} > "


def hint(game: Game, names: Sequence[str]) -> str:
    """One line, for something typed that was neither an answer nor a command."""
    question = game.asked
    if question is None:
        return _("Press Enter to play on, or type `help` for the commands.")
    if question.dice == 1:
        return _("Type the die, from 1 to 6, or press Enter to have it rolled.")
    if question.dice:
        example = " ".join("35246"[: question.dice])
        message = _("Type each die, as in {example}, not a total: doubles matter.")
        return message.format(example=example)
    options = comma_list([_word(option, names) for option in question.options])
    return _("Type one of {options}, or press Enter.").format(options=options)


def _word(option: str | int, names: Sequence[str]) -> str:
    return names[option] if isinstance(option, int) else option


def _next_up(game: Game) -> str:
    weekend, question = game.weekend, game.question
    if question is None:
        return _("The flag is out.")
    if question.purpose == "attempt":
        return _("Next: {run}.").format(run=run_name(weekend, question.context["attempt"]))
    if weekend.phase == "qualifying":
        return _("Next: qualifying.")
    return _("Next: turn {turn}.").format(turn=weekend.turn)


def _tyre_choice(race: Race, car: Car, kept_for_race: bool) -> Iterator[str]:
    yield _new_tyres(race, car)
    length = _("The race has {turns}.").format(turns=turns_text(race.setup.venue.turns))
    wear = turns_text(race.setup.rules.tyres.qualifying_wear)
    if kept_for_race:
        kept = _("It starts on this set, {wear} older, unless the weather changes.")
        yield sentences(length, kept.format(wear=wear))
    else:
        yield length if race.turn else _("This set is for this part of qualifying only.")


def _pit_call(game: Game, question: Question, race: Race, car: Car) -> Iterator[str]:
    reason = _(_PIT_CALLS[game.wall.pit_call(game.weekend, question) or "advice"])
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
