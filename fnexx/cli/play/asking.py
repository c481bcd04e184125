"""A prompt as the terminal puts it: its odds, what can be typed, and tips."""

from collections.abc import Sequence

from fnexx.common.i18n import N_, _, comma_list, ngettext
from fnexx.league.hand_play.play import HandPlay
from fnexx.race.questions import Question
from fnexx.views.prompt import Prompt
from fnexx.views.roll_odds import Odds

_ORDER_TIPS = {
    "attack": N_(
        "To be asked less: `hold until {turn}`, `challenge until {turn}`, `push` or `auto`."
    ),
    "pit": N_("To plan ahead: `stay until {turn}`, or `stop on {turn} for hard`."),
}


_EXAMPLE_TURNS_AHEAD = 6
"""Even, so that a pit lane which is open now is open then."""


def odds_line(odds: Odds, names: Sequence[str]) -> str:
    outcomes = comma_list(
        [
            f"[{it.rolls}] " * bool(it.rolls)
            + it.label
            + ":" * it.label[-1].isdigit()
            + f" {it.percent}"
            for it in odds.outcomes
        ]
    )
    if not odds.roll:
        return outcomes
    line = _("{roll} against {reply}: {outcomes}.") if odds.against else _("{roll}: {outcomes}.")
    roll = odds.roll if odds.attacker is None else f"{names[odds.attacker]} {odds.roll}"
    return line.format(roll=roll, reply=odds.against, outcomes=outcomes)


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


def input_line(play: HandPlay, prompt: Prompt, names: Sequence[str]) -> str:
    """The line on which the player types. What Enter does stands in brackets."""
    question = play.asked
    if play.question is None:
        return f"{prompt.headline} [results] undo > "
    if question is None:
        skips = "finish" if play.weekend.phase == "qualifying" else "incident finish"
        return f"{prompt.headline} [turn] {skips} help > "
    if question.dice:
        message = ngettext("{count} die [roll for me]", "{count} dice [roll for me]", question.dice)
        return f"  {message.format(count=question.dice)} > "
    words = (
        f"[{_word(option, names)}]" if option == prompt.default else _word(option, names)
        for option in question.options
    )
    roll = " " + _("(or roll now)") if play.dice_wanted else ""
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
