"""One import, from its first check to its single step of undo."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from fnexx.common.errors import Refusal
from fnexx.common.i18n import _
from fnexx.league.imports import warnings
from fnexx.league.imports.batch import Batch, refuse_problems
from fnexx.league.imports.outcome import Outcome
from fnexx.league.imports.results import ResultImport
from fnexx.league.imports.roster import RosterImport
from fnexx.league.league import League, Step
from fnexx.league.roster.editor import Editor
from fnexx.league.roster.fields import ROSTER_KINDS
from fnexx.league.roster.usage import spans
from fnexx.league.stored_season import StoredSeason

T = TypeVar("T")


@dataclass(frozen=True)
class Options:
    dry_run: bool = False
    replace: bool = False
    confirmed: bool = False


class LogsAtStake(Refusal):
    """The import would replace races that were run here. The message asks whether it should."""


class _Rehearsed(Exception):
    """Leaves a dry run's transaction without saving it."""


def import_batch(
    league: League,
    batch: Batch,
    source: str,
    options: Options,
    describe: Callable[[StoredSeason, Outcome], T],
) -> T:
    """`describe` sees the season as the import leaves it, even in a dry run."""
    try:
        with league.changing(Step("{command}", {"command": source}, "import")) as season:
            description = describe(season, _apply(season, batch, options))
            if options.dry_run:
                raise _Rehearsed
    except _Rehearsed:
        pass
    return description


def _apply(season: StoredSeason, batch: Batch, options: Options) -> Outcome:
    outcome, editor = Outcome(), Editor(season)
    known = warnings.names_by_kind(season)
    is_sample = warnings.is_untouched_sample(season)
    roster = RosterImport(editor, outcome)
    for kind in ROSTER_KINDS.values():
        roster.apply(kind, batch.items[kind.name])
    season.refresh()
    ResultImport(roster, batch.from_race_sheet).apply(batch.items["results"])
    refuse_problems(batch.problems + outcome.problems)
    _change_rules(season, batch, outcome)
    for kind in reversed(ROSTER_KINDS.values()) if options.replace else ():
        if any(item.listed for item in batch.items[kind.name]):
            roster.remove_others(kind)
    season.refresh()
    editor.check_size()
    _guard_logs(outcome, options)
    warnings.warn_of_resemblances(season, known, outcome)
    warnings.warn_of_shared_cells(outcome)
    if is_sample:
        warnings.warn_of_second_field(season, outcome, options.dry_run)
    return outcome


def _change_rules(season: StoredSeason, batch: Batch, outcome: Outcome) -> None:
    if not batch.rules:
        return
    rules = season.rules.with_values(batch.rules)
    old, new = season.rules.flat(), rules.flat()
    outcome.rules = [(key, old[key], new[key]) for key in new if old[key] != new[key]]
    if outcome.rules:
        season.set_rules(rules)


def _guard_logs(outcome: Outcome, options: Options) -> None:
    if not outcome.logs_replaced:
        return
    rounds = spans(outcome.logs_replaced)
    if options.dry_run or not options.replace:
        message = _(
            "Round {rounds} was run here, and its log would be lost. "
            "To replace it with the file's result, add --replace --yes."
        ).format(rounds=rounds)
        if not options.dry_run:
            raise Refusal(message)
        outcome.warnings.append(message)
    elif not options.confirmed:
        question = _("Replace round {rounds}, and lose its log?")
        raise LogsAtStake(question.format(rounds=rounds))
