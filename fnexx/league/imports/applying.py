"""One import, from its first check to its single step of undo."""

from contextlib import suppress

from fnexx.common.errors import NotAllowed, Remedy
from fnexx.common.i18n import N_, _
from fnexx.league.imports import warnings
from fnexx.league.imports.batch import Batch, refuse_problems
from fnexx.league.imports.outcome import Outcome
from fnexx.league.imports.results import ResultImport
from fnexx.league.imports.roster import RosterImport
from fnexx.league.league import League, Step
from fnexx.league.roster.fields import ROSTER_KINDS
from fnexx.league.roster.usage import spans
from fnexx.league.stored_season import StoredSeason


class LogsAtStake(NotAllowed):
    """The import would replace races that were run here. The message asks whether it should."""


class _Rehearsed(Exception):
    """Leaves a dry run's transaction without saving it."""


def import_batch(
    league: League, batch: Batch, source: str, dry_run: bool, replace: bool, confirmed: bool
) -> Outcome:
    step = Step(N_("importing {name}"), {"name": source}, "import")
    with suppress(_Rehearsed), league.changing(step) as season:
        outcome = Outcome(season.name, dry_run, batch)
        if rounds := _apply(season, batch, outcome, replace):
            _guard_logs(spans(rounds), outcome, replace, confirmed)
        if dry_run:
            raise _Rehearsed
    return outcome


def _apply(season: StoredSeason, batch: Batch, outcome: Outcome, replace: bool) -> list[int]:
    """Returns the rounds that lose their logs."""
    known = warnings.names_by_kind(season)
    is_sample = warnings.is_untouched_sample(season)
    roster = RosterImport(season, outcome)
    for kind in ROSTER_KINDS.values():
        roster.apply(kind, batch.items[kind.name])
    season.refresh()
    results = ResultImport(roster)
    results.apply(batch.items["results"])
    refuse_problems(batch.problems + roster.problems)
    rules = season.rules.with_values(batch.rules)
    outcome.rules = season.rules.changes_to(rules)
    if outcome.rules:
        season.set_rules(rules)
    for kind in reversed(ROSTER_KINDS.values()) if replace else ():
        if any(item.listed for item in batch.items[kind.name]):
            roster.remove_others(kind)
    season.refresh()
    roster.editor.check_size()
    warnings.warn_of_resemblances(season, known, outcome)
    warnings.warn_of_shared_cells(outcome)
    if is_sample:
        warnings.warn_of_second_field(season, outcome)
    return results.logs_replaced


def _guard_logs(rounds: str, outcome: Outcome, replace: bool, confirmed: bool) -> None:
    cause = _("Round {rounds} was run here, and its log would be lost.").format(rounds=rounds)
    if outcome.dry_run:
        outcome.warn(cause, Remedy("replace-race"))
    elif not replace:
        raise NotAllowed(cause, Remedy("replace-race"))
    elif not confirmed:
        question = _("Replace round {rounds}, and lose its log?").format(rounds=rounds)
        raise LogsAtStake(question, Remedy("confirm"))
