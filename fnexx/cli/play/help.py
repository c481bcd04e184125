"""What `help` says. A translated command must be in `vocabulary`."""

from collections.abc import Iterable

from wcwidth import ljust

from fnexx.cli.play.vocabulary import meaning
from fnexx.common.i18n import N_, _

_USAGE_WIDTH = 28
_SECTIONS = {
    "playing": (
        N_("Playing. Enter takes what stands in [brackets]; first letters will do."),
        {
            N_("turn, t"): N_("play a turn; at a question, skip the rest of it"),
            N_("incident, until 12"): N_("skip ahead, asking only about tyres and retiring"),
            N_("finish"): N_("hand everything to the automatic driver"),
            N_("undo, undo turn [12], redo"): N_("step back or forward; the same dice come again"),
            N_("reroll"): N_("play the last turn again with new dice"),
            N_("board, grid, log [NAME] [12]"): N_("every car; the grid; all that a turn brought"),
            N_("odds"): N_("each car's chance of winning from here"),
            N_("quit"): N_("leave; the race is saved after every answer"),
        },
    ),
    "dice": (
        N_("Dice. `35 24` or `3524` is two rolls, and `0` holds or waits."),
        {
            N_("dice auto|managed|all"): N_("whose dice you type"),
            N_("dice mine|auto NAME"): N_("the same, for some cars only"),
            N_("rolls [NAME] [12]"): N_("a turn's rolls, numbered"),
            N_("correct [7] 35"): N_("change roll 7, or the last that you typed"),
        },
    ),
    "charge": (
        N_("Taking charge. NAME is a driver, a team, `all` or `none`."),
        {
            N_("manage NAME, release NAME"): N_("make a car's choices, or no longer"),
        },
    ),
    "orders": (
        N_("Standing orders: for NAME, or the car in question, or all your cars."),
        {
            N_("hold [NAME] [until 12]"): N_("take no risks"),
            N_("challenge ..."): N_("always challenge, and ask me about battles"),
            N_("push ..."): N_("always challenge; battle if a pass is possible"),
            N_("auto ..."): N_("leave challenges and battles to the driver"),
            N_("swap NAME [until 12]"): N_("be let past a team-mate, where the rules allow"),
            N_("stay ..."): N_("stay out of the pits"),
            N_("stop [NAME] on 14 for hard"): N_("plan a stop; `stop again on 20 ...` adds one"),
            N_("cancel [stop] [NAME]"): N_("take orders back; `orders` lists them"),
        },
    ),
    "referee": (
        N_("The referee, at any moment. A reason may follow a colon."),
        {
            N_("weather fine|light|heavy"): N_("set the weather"),
            N_("safety-car, safety-car in"): N_("call the safety car, or bring it in"),
            N_("move NAME +2"): N_("move a car forward, or back with -2"),
            N_("penalise NAME, retire NAME"): N_("give a drive-through; take a car out"),
            N_("tyres NAME soft"): N_("fit a new set, without a stop"),
            N_("life NAME 5"): N_("set the life left in its tyres"),
            N_("body NAME 2"): N_("set its body damage"),
            N_("mechanical NAME 2"): N_("set its mechanical damage"),
            N_("note TEXT"): N_("write a note for the log and the blog"),
        },
    ),
}


def help_lines(topic: str) -> list[str]:
    """`all`, or the section on a topic or a command, or else the basics and what more there is."""
    key = meaning(topic)
    if key == "all":
        return _lines(_SECTIONS)
    if key and (found := [name for name in _SECTIONS if key in _words_of(name)]):
        return _lines(found)
    more = _("There is more in `help dice`, `help orders` and `help referee`.")
    return [*_lines(["playing", "charge"]), more]


def _words_of(section: str) -> list[str]:
    _heading, commands = _SECTIONS[section]
    return [section, *(meaning(usage.split()[0]) for row in commands for usage in row.split(","))]


def _lines(sections: Iterable[str]) -> list[str]:
    lines = []
    for heading, commands in map(_SECTIONS.__getitem__, sections):
        lines.append(_(heading))
        lines += [
            f"  {ljust(_(usage), _USAGE_WIDTH)} {_(effect)}" for usage, effect in commands.items()
        ]
    return lines
