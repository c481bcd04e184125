"""What `help` says. Typed commands stay English in every language."""

from collections.abc import Iterable

from fnexx.common.i18n import N_, _
from fnexx.league.roster.values import word_key

_SECTIONS = {
    "playing": (
        N_("Playing. Enter takes what stands in [brackets]; first letters will do."),
        {
            "turn": N_("play a turn; at a question, skip the rest of it"),
            "incident, until 12": N_("skip ahead, asking only about tyres and retiring"),
            "finish": N_("hand everything to the automatic driver"),
            "undo, undo turn [12]": N_("step back; the same dice come again"),
            "reroll": N_("play the last turn again with new dice"),
            "board, log [NAME] [12]": N_("every car; every roll of a turn"),
            "odds": N_("each car's chance of winning from here"),
            "quit": N_("leave; the race is saved after every answer"),
        },
    ),
    "charge": (
        N_("Taking charge. NAME is a driver, a team, `all` or `none`."),
        {
            "manage NAME, release NAME": N_("make a car's choices, or no longer"),
            "dice auto|managed|all": N_("whose dice you type"),
        },
    ),
    "orders": (
        N_("Standing orders: for NAME, or the car in question, or all your cars."),
        {
            "hold [NAME] [until 12]": N_("take no risks"),
            "challenge ...": N_("always challenge, and ask me about battles"),
            "push ...": N_("always challenge; battle if a pass is possible"),
            "auto ...": N_("leave challenges and battles to the driver"),
            "stay ...": N_("stay out of the pits"),
            "stop [NAME] on 14 for hard": N_("plan a stop; `stop again on 20 ...` adds one"),
            "cancel [stop] [NAME]": N_("take orders back; `orders` lists them"),
        },
    ),
    "referee": (
        N_("The referee, between turns. A reason may follow a colon."),
        {
            "weather fine|light|heavy": N_("set the weather"),
            "safety-car": N_("call the safety car"),
            "move NAME +2": N_("move a car forward, or back with -2"),
            "penalise NAME, retire NAME": N_("give a drive-through; take a car out"),
        },
    ),
}


def help_lines(topic: str) -> list[str]:
    """`all`, or the section on a topic or a command, or else the basics and what more there is."""
    key = word_key(topic)
    if key == "all":
        return _lines(_SECTIONS)
    if key and (found := [name for name in _SECTIONS if key in _words_of(name)]):
        return _lines(found)
    more = _("There is more in `help orders` and `help referee`.")
    return [*_lines(["playing", "charge"]), more]


def _words_of(section: str) -> list[str]:
    _heading, commands = _SECTIONS[section]
    return [section, *(word_key(usage.split()[0]) for row in commands for usage in row.split(","))]


def _lines(sections: Iterable[str]) -> list[str]:
    lines = []
    for heading, commands in map(_SECTIONS.__getitem__, sections):
        lines.append(_(heading))
        lines += [f"  {typed:<28} {_(meaning)}" for typed, meaning in commands.items()]
    return lines
