"""The named rulesets that a season can start from."""

from pathlib import Path
from typing import NamedTuple

from fnexx.common import names
from fnexx.common.i18n import _, comma_list
from fnexx.league.rulesets import default_rules, read_rules
from fnexx.race.ruleset import Ruleset


class Preset(NamedTuple):
    name: str
    feel: str
    """A line on how its races feel, in the language in force."""
    rules: Ruleset


def presets() -> list[Preset]:
    """The default first."""
    with_gaps = {"challenge.leader_rolls": True, "automatic.style": "measured"}
    return [
        Preset(
            "original",
            _("The author's game as we read it: a tight pack, and a lead that changes often."),
            default_rules(),
        ),
        Preset(
            "grand-prix",
            _("Our variant: the leader can pull away, passes are earned and pole matters."),
            default_rules().with_values(with_gaps),
        ),
    ]


def find_preset(typed: str) -> Preset:
    every = presets()
    way_out = _("The presets are {names}.").format(names=comma_list([it.name for it in every]))
    return names.find(
        typed,
        every,
        lambda it: [it.name, it.name.replace("-", " ")],
        _("rules file or preset"),
        way_out,
    )


def named_rules(name: str | Path) -> Ruleset:
    """A file's rules or a preset's. A file of that name wins."""
    path = Path(name)
    is_meant_as_a_file = path.suffix or len(path.parts) != 1
    return (
        read_rules(path) if is_meant_as_a_file or path.is_file() else find_preset(path.name).rules
    )
