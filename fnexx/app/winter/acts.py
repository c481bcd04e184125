"""What the off-season's buttons and forms do: each is a plan, or one act of `WinterPlay`."""

from collections.abc import Callable
from typing import Any

from werkzeug.datastructures import MultiDict

from fnexx.common.errors import Invalid
from fnexx.common.i18n import _
from fnexx.common.values import BadValue, Whole
from fnexx.importing.rookie_list import rookies_in_text
from fnexx.league.hand_play.pit_wall import DICE_MODES, DiceMode
from fnexx.league.winter.play import WinterPlay
from fnexx.league.winter.recruits import recruit
from fnexx.league.winter.winters import Plan
from fnexx.race.dice import Dice
from fnexx.season.winter.paddock import Recruit
from fnexx.season.winter.state import STEPS

Form = MultiDict[str, Any]

_ANY_NUMBER = Whole(-(10**15), 10**15)
_FACE = Whole(1, 6)
_PLAIN: dict[str, Callable[[WinterPlay], None]] = {
    "go": WinterPlay.go,
    "step": WinterPlay.finish_step,
    "finish": WinterPlay.finish,
    "skip": WinterPlay.skip,
    "undo": WinterPlay.undo,
    "redo": WinterPlay.redo,
}


def plan_in(form: Form, by_hand: bool) -> Plan:
    seed = form.get("seed", "").strip()
    return Plan(
        form["name"],
        _ANY_NUMBER.read(seed, _("Seed")) if seed else None,
        [step for step in STEPS if step not in form.getlist("steps")],
        rookies_in_text(form.get("rookies", "")),
        _managed(form) if by_hand else (),
        _whose_dice(form) if by_hand else None,
    )


def perform(play: WinterPlay, form: Form) -> None:
    match form["act"]:
        case "roll":
            play.roll(_dice(form))
        case "choose":
            play.choose(_number(form["outcome"]))
        case "overrule":
            play.overrule(form["key"], _number(form["outcome"]))
        case "correct":
            play.correct(form["key"], _dice(form))
        case "rename":
            named = recruit(*(form[field] for field in Recruit._fields))
            play.rename(_number(form["driver"]), named)
        case "charge":
            play.take_charge(_managed(form), _whose_dice(form))
        case act if act in _PLAIN:
            _PLAIN[act](play)
        case _:
            raise Invalid(_("That is not among the choices."), field="act")


def _number(typed: str) -> int:
    """The range that it must be in is the question's to say."""
    if (number := _ANY_NUMBER.parse(typed)) is None:
        raise BadValue("outcome", typed, _("a whole number"), _("The outcome"))
    return number


def _dice(form: Form) -> Dice:
    """What is no face becomes 0, which the winter refuses in its own words."""
    return tuple(_FACE.parse(sign) or 0 for sign in form["dice"] if sign not in " \u3000+,")


def _managed(form: Form) -> list[int]:
    return [_ANY_NUMBER.read(team, _("Team")) for team in form.getlist("managed")]


def _whose_dice(form: Form) -> DiceMode:
    return next((mode for mode in DICE_MODES if mode == form.get("dice")), "auto")
