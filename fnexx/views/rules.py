"""A ruleset as a table."""

from fnexx.common.i18n import _, ngettext, pgettext
from fnexx.common.names import exact_key
from fnexx.common.table import Column, Table
from fnexx.common.values import as_typed
from fnexx.league.presets import presets
from fnexx.league.rule_changes import Amendment
from fnexx.league.rulesets import default_rules, rule_note
from fnexx.race.ruleset import Ruleset, find_key


def rules_table(rules: Ruleset, prefix: str = "") -> Table:
    """The keys that start with `prefix`, or failing that contain it."""
    values, defaults = rules.flat(), default_rules().flat()
    wanted = exact_key(prefix)
    keys = (
        [key for key in values if key.startswith(wanted)]
        or [key for key in values if wanted in key]
        or [find_key(prefix)]
    )
    rows = []
    for key in keys:
        value, note = values[key], rule_note(key)
        rows.append(
            {
                "key": key,
                "value": list(value) if isinstance(value, tuple) else value,
                "source": note.source if value == defaults[key] else "changed",
                "meaning": note.meaning,
            }
        )
    sources = {
        "author": pgettext("rule source", "author"),
        "house": pgettext("rule source", "house"),
        "changed": pgettext("rule source", "changed"),
    }
    columns = [
        Column("key", _("Key")),
        Column("value", pgettext("rule", "Value"), lambda row: as_typed(row["value"])),
        Column("source", pgettext("rule", "Source"), lambda row: sources[row["source"]]),
        Column("meaning", _("Meaning")),
    ]
    return Table(columns, rows)


def consequences(amendment: Amendment) -> list[str]:
    notes = [] if amendment.changes else [_("The rules are already so.")]
    if count := amendment.rescored_rounds:
        note = ngettext(
            "This rescores the {count} round already run.",
            "This rescores the {count} rounds already run.",
            count,
        )
        notes.append(note.format(count=count))
    if amendment.first_round:
        notes.append(_("This applies from round {round}.").format(round=amendment.first_round))
    return notes


def presets_table() -> Table:
    rows = [
        {
            "name": preset.name,
            "feel": preset.feel,
            "changes": {
                k: new for k, (_old, new) in default_rules().changes_to(preset.rules).items()
            },
        }
        for preset in presets()
    ]
    return Table([Column("name", _("Preset")), Column("feel", _("How it feels"))], rows)
