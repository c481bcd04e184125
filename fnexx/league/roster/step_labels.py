"""What undo calls a change to the roster. It is worded in each language, as either may ask."""

from collections.abc import Sequence

from fnexx.common.i18n import N_, _, in_each_language
from fnexx.common.names import local_name
from fnexx.common.table import plain
from fnexx.league.league import Step
from fnexx.league.roster import fields
from fnexx.league.roster.editor import Edit, Editor
from fnexx.league.roster.fields import Field, Kind, Value
from fnexx.league.roster.values import usual_word
from fnexx.league.stored_season import StoredSeason

Words = dict[str, str]
"""By language."""


def subject_words(season: StoredSeason, kind: Kind, key: int, compound: Value = None) -> Words:
    def word() -> str:
        if kind is fields.CALENDAR:
            return f"{key} {season.race_name(key)}"
        name = local_name(season.get("tyre_makers" if kind is fields.TYRES else kind.name, key))
        return f"{name} {usual_word(compound)}" if compound else name

    return in_each_language(word)


def tell_change(step: Step, season: StoredSeason, name: Words, edits: Sequence[Edit]) -> None:
    """Of one record: the value, old and new, if only one has changed."""
    step.label, step.details = N_("changing {name}"), {"name": name}
    if len(edits) != 1:
        return
    field, old, new = edits[0]
    step.label = N_("{name}'s {field}, {old} → {new}")
    step.details |= {
        "field": in_each_language(lambda: _(field.label)),
        "old": in_each_language(lambda: _value_words(season, field, old)),
        "new": in_each_language(lambda: _value_words(season, field, new)),
    }


def _value_words(season: StoredSeason, field: Field, value: Value) -> str:
    if value is None:
        return "-"
    if field.refers_to:
        return local_name(Editor(season).named(field.refers_to, str(value)))
    return usual_word(value) if field.choices or field.name == "compound" else plain(value)
