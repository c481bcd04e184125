"""An import, told in full: what was read, what changed, what was left out and what to check."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from fnexx.cli.kit.output import tell, warn
from fnexx.cli.next_step import next_step
from fnexx.cli.remedies import advice
from fnexx.common.i18n import _, comma_list, sentences
from fnexx.common.names import local_name
from fnexx.common.table import printable
from fnexx.common.values import as_typed
from fnexx.league.imports.batch import Batch, Outcome, Remark, Skip, folded
from fnexx.league.league import League
from fnexx.league.roster.fields import CHASSIS, ENGINES, TYRE_MAKERS
from fnexx.league.stored_season import StoredSeason
from fnexx.views.imports import change_sections

_MOST_SKIPPED_SHOWN = 200
_MOST_UNFOLDED = 4
_ENCODINGS = {"cp932": "cp932 (Shift JIS)", "cp1252": "cp1252 (Western European)"}


def report(league: League, outcome: Outcome) -> None:
    _warn(outcome.upsets)
    sections = [
        _section(_("Read:"), _read_lines(outcome.batch)),
        _section(_("Skipped:"), _skipped_lines(outcome.batch)),
        *(_section(heading, lines) or heading for heading, lines in change_sections(outcome)),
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
