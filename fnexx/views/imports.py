"""What an import changes, or would change, in words."""

from collections.abc import Iterator

from fnexx.common.i18n import _, comma_list, ngettext
from fnexx.league.imports.batch import Changes, Outcome, RoundChange
from fnexx.league.roster.editor import Edit
from fnexx.league.roster.fields import ROSTER_KINDS, Kind, Record
from fnexx.league.roster.usage import spans
from fnexx.views.roster import edit_words, value_words
from fnexx.views.rule_sheet import shown


def change_sections(outcome: Outcome) -> Iterator[tuple[str, list[str]]]:
    """Headings, and their lines. A line begins with + if added, ~ if changed and - if removed."""
    for name, kind in ROSTER_KINDS.items():
        if tally := _tally(outcome.kinds[name]):
            yield f"{_(kind.title)}: {tally}", [*_change_lines(kind, outcome.kinds[name])]
    if lines := [*_round_lines(outcome.rounds)]:
        yield f"{_('Results')}:", lines
    if lines := [*_rule_lines(outcome)]:
        yield f"{_('House rules')}:", lines


def _tally(changes: Changes) -> str:
    counts = (
        (_("{count} added"), len(changes.added) + len(changes.undefined)),
        (_("{count} changed"), len(changes.changed) + len(changes.benched)),
        (_("{count} removed"), len(changes.removed)),
        (_("{count} unchanged"), changes.unchanged + len(changes.kept)),
    )
    return comma_list([words.format(count=count) for words, count in counts if count])


def _change_lines(kind: Kind, changes: Changes) -> Iterator[str]:
    for name, record in changes.added.items():
        yield f"+ {name}{_details(kind, record)}"
    for name, edits in changes.changed.items():
        yield _edited(name, edits)
    lists = (
        (_("+ named but not described, so incomplete: {names}"), changes.undefined),
        (_("- not in the file, so removed: {names}"), changes.removed),
        (_("~ not in the file, but kept as reserves for their results: {names}"), changes.benched),
        (_("= not in the file, but kept because still in use: {names}"), changes.kept),
    )
    yield from (words.format(names=comma_list(names)) for words, names in lists if names)


def _details(kind: Kind, record: Record) -> str:
    """Each value beside its field's name, so that a misread column shows at a glance."""
    said = [
        f"{_(field.label)} {value_words(field, record[field.name])}"
        for field in kind.fields
        if field.name not in kind.key and record.get(field.name) not in (None, field.default)
    ]
    return f" ({comma_list(said)})" if said else ""


def _edited(name: str, edits: list[Edit]) -> str:
    return f"~ {name} ({comma_list([edit_words(edit) for edit in edits])})"


def _round_lines(changes: list[RoundChange]) -> Iterator[str]:
    for change in changes:
        facts = {"round": change.round, "circuit": change.circuit}
        if change.action == "added":
            yield ngettext(
                "+ round {round}, {circuit}: {count} entry, won by {winner}",
                "+ round {round}, {circuit}: {count} entries, won by {winner}",
                change.entries,
            ).format(count=change.entries, winner=change.winner or "-", **facts)
            yield from _sheet_lines(_("+ from the sheet: {facts}"), change)
        elif change.action == "corrected":
            yield _("~ round {round}, {circuit}: corrected").format(**facts)
            yield from (f"  {_edited(name, edits)}" for name, edits in change.lines)
            for words, names in (
                (_("+ added to the round: {names}"), change.joined),
                (_("- not in the file, so removed: {names}"), change.dropped),
            ):
                if names:
                    yield "  " + words.format(names=comma_list([*names]))
            yield from _sheet_lines(_("~ changed, and now: {facts}"), change)
    if same := sorted({change.round for change in changes if change.action == "unchanged"}):
        yield _("= unchanged: round {rounds}").format(rounds=spans(same))


def _sheet_lines(words: str, change: RoundChange) -> Iterator[str]:
    if change.taken:
        yield "  " + words.format(facts=comma_list([_topic(*it) for it in change.taken]))


def _topic(topic: str, count: int) -> str:
    return {
        "qualifying": ngettext(
            "qualifying totals of {count} car", "qualifying totals of {count} cars", count
        ),
        "positions": ngettext("positions on {count} turn", "positions on {count} turns", count),
        "stops": ngettext("{count} pit stop", "{count} pit stops", count),
        "tyres": ngettext("tyres of {count} car", "tyres of {count} cars", count),
        "retirements": ngettext(
            "the turn of {count} retirement", "the turns of {count} retirements", count
        ),
        "damage": ngettext("damage to {count} car", "damage to {count} cars", count),
        "weather": _("the weather") if count else _("no weather"),
        "safety car": ngettext("{count} safety car turn", "{count} safety car turns", count),
        "notes": ngettext("{count} note", "{count} notes", count),
    }[topic].format(count=count)


def _rule_lines(outcome: Outcome) -> Iterator[str]:
    for key, (old, new) in outcome.rules.items():
        yield f"~ {key}: {shown(key, old)} → {shown(key, new)}"
    if same := len(outcome.batch.rules) - len(outcome.rules):
        yield "= " + _("{count} unchanged").format(count=same)
