"""An import, told in full: what was read, what changed, what was left out and what to check."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from fnexx.cli.kit.output import tell, warn
from fnexx.cli.next_step import next_step
from fnexx.cli.remedies import advice
from fnexx.common.i18n import _, comma_list, ngettext, sentences
from fnexx.common.names import local_name
from fnexx.common.table import printable
from fnexx.common.values import as_typed
from fnexx.league.imports.batch import Batch, Changes, Outcome, Remark, RoundChange, Skip, folded
from fnexx.league.league import League
from fnexx.league.roster.editor import Edit
from fnexx.league.roster.fields import CHASSIS, ENGINES, ROSTER_KINDS, TYRE_MAKERS, Kind, Record
from fnexx.league.roster.usage import spans
from fnexx.league.stored_season import StoredSeason
from fnexx.views.roster import edit_words, value_words

_MOST_SKIPPED_SHOWN = 200
_MOST_UNFOLDED = 4
_ENCODINGS = {"cp932": "cp932 (Shift JIS)", "cp1252": "cp1252 (Western European)"}


def report(league: League, outcome: Outcome) -> None:
    _warn(outcome.upsets)
    sections = [
        _section(_("Read:"), _read_lines(outcome.batch)),
        _section(_("Skipped:"), _skipped_lines(outcome.batch)),
        *(_kind_section(kind, outcome.kinds[name]) for name, kind in ROSTER_KINDS.items()),
        _section(f"{_('Results')}:", _round_lines(outcome.rounds)),
        _section(f"{_('House rules')}:", _rule_lines(outcome)),
    ]
    tell("\n".join(filter(None, sections)))
    ending = [_verdict(outcome).format(season=outcome.season)]
    if not outcome.dry_run:
        with league.reading() as season:
            ending += _ways_on(season, outcome)
    tell("\n".join(filter(None, ending)))
    _warn(outcome.warnings)


def _warn(warnings: list[Remark]) -> None:
    for text in dict.fromkeys(map(_advised, warnings)):
        warn(_("Warning: {text}").format(text=printable(text)))


def _advised(remark: Remark | Skip) -> str:
    return sentences(str(remark), advice(remark.remedy))


def _section(heading: str, lines: Iterable[str]) -> str:
    body = [f"  {printable(line)}" for line in lines]
    return "\n".join([heading, *body]) if body else ""


def _read_lines(batch: Batch) -> Iterator[str]:
    if batch.encoding:
        guessed = _ENCODINGS.get(batch.encoding, "")
        line = _("Read as {encoding} text.").format(encoding=guessed or batch.encoding)
        yield sentences(line, guessed and _("If names look wrong, name another with --encoding."))
    alike: defaultdict[str, list[Remark]] = defaultdict(list)
    for remark in batch.read:
        alike[remark.message].append(remark)
    for first, *others in alike.values():
        if len(others) < _MOST_UNFOLDED:
            yield from map(str, [first, *others])
        else:
            yield _("{things} (in {count} places)").format(things=first, count=len(others) + 1)


def _skipped_lines(batch: Batch) -> Iterator[str]:
    skipped = folded(batch.skipped)
    yield from map(_advised, skipped[:_MOST_SKIPPED_SHOWN])
    if more := len(skipped[_MOST_SKIPPED_SHOWN:]):
        yield _("… and {count} more").format(count=more)


def _kind_section(kind: Kind, changes: Changes) -> str:
    counts = (
        (_("{count} added"), len(changes.added) + len(changes.undefined)),
        (_("{count} changed"), len(changes.changed) + len(changes.benched)),
        (_("{count} removed"), len(changes.removed)),
        (_("{count} unchanged"), changes.unchanged + len(changes.kept)),
    )
    if not (tally := [words.format(count=count) for words, count in counts if count]):
        return ""
    heading = f"{_(kind.title)}: {comma_list(tally)}"
    return _section(heading, _change_lines(kind, changes)) or heading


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
        elif change.action == "corrected":
            yield _("~ round {round}, {circuit}: corrected").format(**facts)
            yield from (f"  {_edited(name, edits)}" for name, edits in change.lines)
            for words, names in (
                (_("+ added to the round: {names}"), change.joined),
                (_("- not in the file, so removed: {names}"), change.dropped),
            ):
                if names:
                    yield "  " + words.format(names=comma_list([*names]))
    if same := sorted({change.round for change in changes if change.action == "unchanged"}):
        yield _("= unchanged: round {rounds}").format(rounds=spans(same))


def _rule_lines(outcome: Outcome) -> Iterator[str]:
    for key, (old, new) in outcome.rules.items():
        yield f"~ {key}: {as_typed(old)} → {as_typed(new)}"
    if same := len(outcome.batch.rules) - len(outcome.rules):
        yield "= " + _("{count} unchanged").format(count=same)


def _verdict(outcome: Outcome) -> str:
    if not outcome.changes_anything:
        return _("No differences: season {season} is unchanged.")
    if outcome.dry_run:
        return _("Dry run: nothing was written to season {season}. Leave out --dry-run to import.")
    return _("Imported into season {season}. `fnexx undo` takes it back.")


def _ways_on(season: StoredSeason, outcome: Outcome) -> Iterator[str]:
    if any(change.action == "added" for change in outcome.rounds):
        yield _(
            "`fnexx standings` shows the championship, scored {points}."
            " `fnexx rules set points.table` changes that."
        ).format(points=as_typed(season.rules.points.table))
        if season.next_round is None:
            yield _("To play on, add the next round with `fnexx add calendar CIRCUIT`.")
    yield next_step(season)
    # A new team needs parts, whose names its owner has not seen yet.
    if outcome.kinds["teams"].undefined and season.next_round is not None:
        offered = (
            f"{_(kind.title)}: {comma_list([local_name(row) for row in rows])}"
            for kind in (CHASSIS, ENGINES, TYRE_MAKERS)
            if (rows := season.of_kind(kind).values())
        )
        yield _section(_("Parts to choose from:"), offered)
