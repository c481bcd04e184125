"""What `verify` found, in words."""

from collections import Counter
from collections.abc import Sequence

from fnexx.common.i18n import _
from fnexx.common.table import Column, Row, Table
from fnexx.league.stored_season import StoredSeason
from fnexx.league.verifying import Finding
from fnexx.race.events import Event
from fnexx.views.events import describe


def season_row(season: StoredSeason, findings: Sequence[Finding]) -> Row:
    counts = Counter(finding.verdict for finding in findings)
    return {
        "season": season.name,
        "replayed": counts["ok"],
        "imported": counts["imported"],
        "older_rules": counts["older-rules"],
        "faults": sum(finding.is_fault for finding in findings),
    }


def verification_table(rows: Sequence[Row]) -> Table:
    columns = [
        Column("season", _("Season")),
        Column("replayed", _("Replayed exactly")),
        Column("imported", _("Imported, no log")),
        Column("older_rules", _("Under older rules")),
        Column("faults", _("Faults")),
    ]
    return Table(columns, rows)


def fault_sentence(season: StoredSeason, finding: Finding) -> str:
    sentence = _("Season {season}, round {round}: {fault}")
    if finding.sprint:
        sentence = _("Season {season}, the sprint of round {round}: {fault}")
    return sentence.format(season=season.name, round=finding.round, fault=_fault(season, finding))


def _fault(season: StoredSeason, finding: Finding) -> str:
    difference = finding.difference
    if difference is None:
        return _("its log cannot be read.")
    if difference == "grid":
        return _("the stored grid is not the one that its rolls give.")
    if difference == "result":
        return _("the stored result is not the one that its rolls give.")
    if difference.what == "answer":
        message = _("on turn {turn}, a stored answer does not fit the question that the rules ask.")
        return message.format(turn=difference.turn)
    return _('on turn {turn}, the log has "{stored}" where its rolls give "{replayed}"').format(
        turn=difference.turn,
        stored=_words(season, finding, difference.stored),
        replayed=_words(season, finding, difference.replayed),
    )


def _words(season: StoredSeason, finding: Finding, event: Event | None) -> str:
    race = season.race(finding.round, finding.sprint)
    try:
        return describe(event, race.setup, season.car_names(race.setup)) if event and race else "-"
    except (LookupError, TypeError, ValueError):  # too damaged to put into words
        return str(event)
