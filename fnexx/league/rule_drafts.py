"""Checking several typed settings at once, with each fault at its key and in a player's words."""

import re
from collections.abc import Mapping

from fnexx.common.errors import Invalid, Refusal
from fnexx.common.i18n import _
from fnexx.common.values import BadValue
from fnexx.league.rule_words import quoted_title
from fnexx.race.ruleset import Ruleset, dotted, settings

_KEY = re.compile(r"[a-z_]+(?:\.[a-z0-9_-]+)+")


def drafted(rules: Ruleset, typed: Mapping[str, object]) -> Ruleset:
    """`rules` with these values. The refusal's `problems` are all the values at fault."""
    values = dotted(typed)
    problems: list[Refusal] = [
        BadValue(key, given, settings()[key].expected(), quoted_title(key))
        for key, given in values.items()
        if settings()[key].parse(given) is None
    ]
    if not problems:
        try:
            return rules.with_values(values)
        except Invalid as clash:
            problems = [_at_a_typed_key(clash, values)]
    raise Invalid(_("These rules cannot be applied yet."), problems=problems)


def _at_a_typed_key(clash: Invalid, typed: Mapping[str, object]) -> Invalid:
    """Of two settings that disagree, the one to look at is the one that was changed."""
    named = [key for key in _KEY.findall(clash.cause) if key in settings()]
    cause = _KEY.sub(lambda it: quoted_title(it[0]) if it[0] in named else it[0], clash.cause)
    return Invalid(cause, field=next((key for key in named if key in typed), clash.field))
