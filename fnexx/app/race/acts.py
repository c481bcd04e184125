"""What a key, a button or a form on the race screen does: each is one act of `HandPlay`."""

from collections.abc import Callable
from typing import Any, get_args

from werkzeug.datastructures import MultiDict

from fnexx.common.errors import Invalid
from fnexx.common.i18n import _
from fnexx.common.values import Whole
from fnexx.league.hand_play import orders
from fnexx.league.hand_play.correcting import Correction, correction
from fnexx.league.hand_play.pit_wall import DICE_MODES
from fnexx.league.hand_play.play import HandPlay
from fnexx.race.rules.referee import Ruling

Form = MultiDict[str, Any]

_ANY_NUMBER = Whole(-(10**6), 10**6)
_PLAIN: dict[str, Callable[[HandPlay], object]] = {
    "go": HandPlay.answer,
    "turn": HandPlay.skip_turn,
    "incident": HandPlay.skip_to_incident,
    "finish": HandPlay.finish,
    "watch": HandPlay.watch,
    "undo": HandPlay.undo,
    "redo": HandPlay.redo,
    "undo-turn": HandPlay.undo_turn,
}


def perform(play: HandPlay, form: Form) -> None:
    match form["act"]:
        case "roll":
            play.roll(_dice(form))
        case "choose":
            options = {str(it): it for it in play.asked.options} if play.asked else {}
            play.answer(options.get(form["option"], form["option"]))
        case "charge":
            _take_charge(play, form)
        case "manage":
            play.arrange(play.wall.managing(play.wall.managed ^ {car_in(play, form)}))
        case "own-dice":
            car = car_in(play, form)
            play.arrange(play.wall.with_dice_of([car], not play.wall.rolls_for(car)))
        case "order":
            kind = _one_of(form, "kind", (*orders.STANCES, "stay"))
            car, until = car_in(play, form), _number(form, "turn")
            play.give([orders.lasting_order(play.weekend, car, kind, until)])
        case "stop":
            car, turn = car_in(play, form), _number(form, "turn")
            compound = _one_of(form, "compound", tuple(play.weekend.setup.entries[car].tyres))
            play.give([orders.stop_order(play.weekend, car, turn, compound)], as_well=True)
        case "cancel":
            kind = _one_of(form, "kind", get_args(orders.Kind))
            play.cancel([kind], [car_in(play, form)], _number(form, "turn"))
        case "rule":
            play.rule(_ruling(play, form))
        case "correct":
            play.correct(correction_in(play, form))
        case _other:
            _PLAIN[_one_of(form, "act", tuple(_PLAIN))](play)


def car_in(play: HandPlay, form: Form) -> int:
    return _cars(play).read(form["car"], "car")


def correction_in(play: HandPlay, form: Form) -> Correction:
    return correction(play.weekend, play.wall, _ANY_NUMBER.read(form["roll"], "roll"), _dice(form))


def _take_charge(play: HandPlay, form: Form) -> None:
    wall = play.wall.managing(_cars(play).read(car, "car") for car in form.getlist("managed"))
    mode = _one_of(form, "dice", DICE_MODES)
    play.begin(wall if mode == wall.dice else wall.with_dice(mode))


def _ruling(play: HandPlay, form: Form) -> Ruling:
    """The referee's own checks refuse whatever is out of place."""
    return Ruling(
        form["action"],
        car_in(play, form) if "car" in form else None,
        _number(form, "squares") or 0,
        form.get("weather"),
        form.get("reason", ""),
        form.get("compound"),
        _number(form, "amount"),
    )


def _cars(play: HandPlay) -> Whole:
    return Whole(0, len(play.weekend.setup.entries) - 1)


def _dice(form: Form) -> list[int]:
    return [Whole(1, 6).read(die, "dice") for die in form["dice"]]


def _number(form: Form, field: str) -> int | None:
    if not (typed := form.get(field, "").strip()):
        return None
    if (number := _ANY_NUMBER.parse(typed)) is None:
        raise Invalid(_('"{value}" is not a whole number.').format(value=typed), field=field)
    return number


def _one_of(form: Form, field: str, choices: tuple[Any, ...]) -> Any:
    if form[field] not in choices:
        raise Invalid(_("That cannot be done here. Reload the page."), field=field)
    return form[field]
