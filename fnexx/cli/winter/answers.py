"""Reading what the player types in a winter."""

import re
from collections.abc import Sequence

from fnexx.cli.play import typed
from fnexx.cli.play.vocabulary import meaning
from fnexx.cli.winter.printing import numbered_options
from fnexx.common import names
from fnexx.common.errors import Invalid, NotFound
from fnexx.common.i18n import _, comma_list
from fnexx.common.values import Whole
from fnexx.league.hand_play.pit_wall import DICE_MODES
from fnexx.league.stored_season import StoredSeason
from fnexx.league.winter.play import WinterPlay
from fnexx.league.winter.recruits import recruit
from fnexx.season.winter.state import Ask, Line
from fnexx.views.winter.lines import options


def teams_named(season: StoredSeason, typed_names: Sequence[str]) -> list[int]:
    if any(meaning(name) == "all" for name in typed_names):
        return season.entrants("teams")
    return [season.find("teams", name).id for name in typed_names]


def obey(play: WinterPlay, line: str) -> None:
    """Carry out a line that changes the winter."""
    verb, rest = typed.command(line)
    alone = {"": play.go, "undo": play.undo, "redo": play.redo, "finish": play.finish}
    alone |= {"step": play.finish_step, "turn": play.finish_step, "omit": play.skip}
    with_words = {"overrule": _overrule, "referee": _overrule, "correct": _correct}
    with_words |= {"rename": _rename, "manage": _manage, "dice": _dice}
    if verb in alone and not rest and (verb or not line.strip()):
        alone[verb]()
    elif verb in with_words:
        with_words[verb](play, rest)
    elif play.question and play.question.is_choice:
        play.choose(_outcome(play, play.question, line))
    elif digits := "".join(typed.digit_groups(line)):
        _roll(play, digits)
    else:
        raise Invalid(_("That is neither an answer nor a command. `help` lists the commands."))


def _roll(play: WinterPlay, digits: str) -> None:
    """A line may hold several rolls. If one does not fit, none is saved."""
    while digits:
        count = play.question.dice if play.question else 0
        if not count:
            raise Invalid(_("That is more dice than are asked for, so none was used."))
        play.roll(tuple(map(int, digits[:count])))
        digits = digits[count:]


def _overrule(play: WinterPlay, words: str) -> None:
    line, rest = _numbered_line(play, words)
    play.overrule(line.key, _outcome(play, play.asked(line.key), rest))


def _correct(play: WinterPlay, words: str) -> None:
    line, rest = _numbered_line(play, words)
    play.correct(line.key, tuple(map(int, "".join(typed.digit_groups(rest)))))


def _rename(play: WinterPlay, words: str) -> None:
    line, rest = _numbered_line(play, words)
    play.rename(line.subject, recruit(*_listed(rest)))


def _manage(play: WinterPlay, words: str) -> None:
    listed = [name for name in _listed(words) if name]
    managed, dice = teams_named(play.season, listed), play.script.dice
    play.take_charge(managed, "auto" if dice == "managed" and not managed else dice)


def _dice(play: WinterPlay, words: str) -> None:
    meant = "managed" if meaning(words) == "mine" else meaning(words)
    if (mode := next((mode for mode in DICE_MODES if mode == meant), None)) is None:
        raise Invalid(
            _("Say whose dice you roll: {choices}.").format(choices=comma_list(DICE_MODES))
        )
    play.take_charge(play.script.managed, mode)


def _listed(words: str) -> list[str]:
    return [part.strip() for part in re.split("[,、，]", words)]


def _numbered_line(play: WinterPlay, words: str) -> tuple[Line, str]:
    lines = play.progress.winter.lines
    first, *rest = words.split(maxsplit=1) or [""]
    if (number := Whole(1, len(lines)).parse(first)) is None:
        raise NotFound(_("Give a line's number first. `log` shows them all."))
    return lines[number - 1], "".join(rest)


def _outcome(play: WinterPlay, ask: Ask, words: str) -> int:
    """One of a list by its place or its name, or else a number."""
    paddock = play.progress.winter.paddock
    if not (named := options(paddock, ask)):
        return Whole(ask.allowed[0], ask.allowed[-1]).read(words, _("The outcome"))
    if place := Whole(1, len(named)).parse(words):
        return list(named)[place - 1]
    is_member = ask.is_choice or "among" in ask.facts

    def spellings(key: int) -> list[str]:
        return names.all_names(paddock.member(key)) if is_member else [named[key]]

    if words.strip() and len(found := names.matches(words, named, spellings)) == 1:
        return found[0]
    listed = "\n  ".join(numbered_options(paddock, ask))
    raise Invalid(_("Give one of these, by its number or its name:") + f"\n  {listed}")
