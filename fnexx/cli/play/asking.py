"""A prompt as the terminal puts it: its odds, what can be typed, and tips."""

from collections.abc import Sequence

from fnexx.common.i18n import N_, _, comma_list, language, ngettext, sentences
from fnexx.league.hand_play.play import HandPlay
from fnexx.league.roster.values import word_key
from fnexx.race.questions import Question
from fnexx.race.setup import USUAL_COMPOUNDS
from fnexx.views.prompt import Prompt
from fnexx.views.roll_odds import Odds
from fnexx.views.rolls import is_compound, option_name
from fnexx.views.words import compound_label

_ORDER_TIPS = {
    "attack": N_(
        "To be asked less: `hold until {turn}`, `challenge until {turn}`, `push` or `auto`."
    ),
    "pit": N_("To plan ahead: `stay until {turn}`, or `stop on {turn} for hard`."),
}


_EXAMPLE_TURNS_AHEAD = 6
"""Even, so that a pit lane which is open now is open then."""
_LONGEST_QUOTE = 30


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


def tips(play: HandPlay, question: Question) -> dict[str, str]:
    """Each worth saying once, by its subject. The orders in them can be typed as they stand."""
    found = {}
    if question.purpose == "attack" and "battle" in question.options:
        found["battle"] = _(
            "`challenge` shows you the roll before you choose; `battle` commits now."
        )
    if play.dice_wanted and question.purpose == "attack":
        found["digits"] = _("Digits alone will do: `35 24` is a roll and the reply, and `0` holds.")
    elif question.dice and play.wall.dice == "all":
        found["rolls"] = _("A line may hold several rolls. `rolls` lists them, to correct one.")
    has_hards = (
        question.car is not None and "hard" in play.weekend.setup.entries[question.car].tyres
    )
    if question.purpose == "pit" and not has_hards:
        return found
    turn = question.turn + _EXAMPLE_TURNS_AHEAD
    if question.purpose in _ORDER_TIPS and turn <= play.weekend.setup.venue.turns:
        found[question.purpose] = _(_ORDER_TIPS[question.purpose]).format(turn=turn)
    return found


def input_line(play: HandPlay, prompt: Prompt, names: Sequence[str]) -> str:
    """The line on which the player types. What Enter does stands in brackets."""
    question = play.asked
    if play.question is None:
        paces = _("[results] undo note")
        return f"{prompt.headline} {paces} > "
    if question is None:
        is_qualifying = play.weekend.phase == "qualifying"
        paces = _("[turn] finish help") if is_qualifying else _("[turn] incident finish help")
        return f"{prompt.headline} {paces} > "
    if question.dice:
        message = ngettext("{count} die [roll for me]", "{count} dice [roll for me]", question.dice)
        return f"  {message.format(count=question.dice)} > "
    words = (
        f"[{word}]" if option == prompt.default else word
        for option, word in _words(question, names).items()
    )
    roll = " " + _("(or roll now)") if play.dice_wanted else ""
    return f"  {' '.join(words)}{roll} > "


def yes_or_no_line(question: str, default: bool) -> str:
    answers = _("[yes] no") if default else _("yes [no]")
    return f"  {question} {answers} > "


def not_understood(line: str, guess: str | None) -> str:
    shown = line.strip()[:_LONGEST_QUOTE] + "..." * (len(line.strip()) > _LONGEST_QUOTE)
    suggestion = _("Did you mean `{command}`?").format(command=guess) if guess else ""
    return sentences(_('"{typed}" is not understood.').format(typed=shown), suggestion)


def hint(play: HandPlay, names: Sequence[str], were_digits: bool) -> str:
    """One line, for something typed that was neither an answer nor a command."""
    question = play.asked
    if question is None:
        return _("Press Enter to play on, or type `help` for the commands.")
    if question.dice == 1:
        return _("Type the die, from 1 to 6, or press Enter to have it rolled.")
    if question.dice or (were_digits and play.dice_wanted):
        example = " ".join("35246"[: play.dice_wanted])
        message = _("Type each die, as in {example}, not a total: doubles matter.")
        return message.format(example=example)
    options = comma_list([*_words(question, names).values()])
    return _("Type one of {options}, or press Enter.").format(options=options)


def _words(question: Question, names: Sequence[str]) -> dict[str | int, str]:
    return {option: _word(option, question, names) for option in question.options}


def _word(option: str | int, question: Question, names: Sequence[str]) -> str:
    """A translated option shows its first letters in English, which need no input method."""
    if isinstance(option, int):
        return names[option]
    is_tyre = is_compound(question.purpose, option)
    if language() == "en" or (is_tyre and option not in USUAL_COMPOUNDS):
        return option.replace(" ", "-")  # one word, which is read as the same name
    word = compound_label(option) if is_tyre else option_name(question.purpose, option, names)
    others = [word_key(str(other)) for other in question.options if other != option]
    starts = (option[:length] for length in range(1, len(option)))
    start = next((it for it in starts if not any(o.startswith(it) for o in others)), option)
    return f"{word}({start})"
