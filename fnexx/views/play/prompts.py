"""Each question in words, and what can be typed in answer."""

from collections.abc import Sequence

from fnexx.common.i18n import N_, _, comma_list, ngettext
from fnexx.league.hand_play.play import HandPlay
from fnexx.race.questions import Question
from fnexx.views.play.timing import run_name
from fnexx.views.words import weather_name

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
_ORDER_TIPS = {
    "attack": N_(
        "To be asked less: `hold until {turn}`, `challenge until {turn}`, `push` or `auto`."
    ),
    "pit": N_("To plan ahead: `stay until {turn}`, or `stop on {turn} for hard`."),
}
_EXAMPLE_TURNS_AHEAD = 6
"""Even, so that a pit lane which is open now is open then."""


def headline(play: HandPlay, names: Sequence[str]) -> str:
    """What the weekend is waiting for, in a sentence."""
    question, race = play.asked, play.weekend.state
    if question is None:
        return _next_up(play)
    facts = question.context | {"weather": weather_name(race.weather)}
    if question.car is not None:
        facts |= {"driver": names[question.car], "position": race.cars[question.car].place + 1}
    if question.other is not None:
        facts["other"] = names[question.other]
    return _(_HEADLINES[question.purpose]).format(**facts)


def tips(question: Question, last_turn: int) -> dict[str, str]:
    """Each worth saying once, by its subject. The orders in them can be typed as they stand."""
    found = {}
    if question.purpose == "attack" and "battle" in question.options:
        found["battle"] = _(
            "`challenge` shows you the roll before you choose; `battle` commits now."
        )
    turn = question.turn + _EXAMPLE_TURNS_AHEAD
    if question.purpose in _ORDER_TIPS and turn <= last_turn:
        found[question.purpose] = _(_ORDER_TIPS[question.purpose]).format(turn=turn)
    return found


def input_line(play: HandPlay, names: Sequence[str]) -> str:
    """The line on which the player types. What Enter does stands in brackets."""
    question = play.asked
    if play.question is None:
        return f"{_next_up(play)} [results] undo > "
    if question is None:
        skips = "finish" if play.weekend.phase == "qualifying" else "incident finish"
        return f"{_next_up(play)} [turn] {skips} help > "
    if question.dice:
        message = ngettext("{count} die [roll for me]", "{count} dice [roll for me]", question.dice)
        return f"  {message.format(count=question.dice)} > "
    default = play.wall.ordered(play.weekend, question)
    if default is None:
        default = play.weekend.suggestion()
    words = (
        f"[{_word(option, names)}]" if option == default else _word(option, names)
        for option in question.options
    )
    roll = " " + _("(or roll now)") if play.may_challenge_with_dice else ""
    return f"  {' '.join(words)}{roll} > "


def hint(play: HandPlay, names: Sequence[str]) -> str:
    """One line, for something typed that was neither an answer nor a command."""
    question = play.asked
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


def _next_up(play: HandPlay) -> str:
    weekend, question = play.weekend, play.question
    if question is None:
        return _("The flag is out.")
    if question.purpose == "attempt":
        return _("Next: {run}.").format(run=run_name(weekend, question.context["attempt"]))
    if weekend.phase == "qualifying":
        return _("Next: qualifying.")
    return _("Next: turn {turn}.").format(turn=weekend.turn)
