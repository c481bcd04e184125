"""One import, from its first check to its single step of undo.

It warns of what is allowed, but is probably not what was meant.
"""

import re
from collections import Counter
from contextlib import suppress

from fnexx.common import names
from fnexx.common.errors import NotAllowed, Remedy
from fnexx.common.i18n import N_, _, comma_list
from fnexx.common.names import all_names
from fnexx.league.imports.batch import Batch, Outcome, folded, refuse_problems
from fnexx.league.imports.cross_check import cross_check
from fnexx.league.imports.memory import remember
from fnexx.league.imports.results import ResultImport
from fnexx.league.imports.roster import RosterImport
from fnexx.league.league import League, Step
from fnexx.league.roster import seats
from fnexx.league.roster.fields import ROSTER_KINDS
from fnexx.league.roster.usage import spans
from fnexx.league.roster.values import SEVERAL_PEOPLE
from fnexx.league.sample import sample_records
from fnexx.league.stored_season import StoredSeason

_RESEMBLANCE = 0.84
_MOST_DOUBTS = 6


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
        remember(season, batch.lesson, batch.forgets)
        if dry_run:
            raise _Rehearsed
    return outcome


def _apply(season: StoredSeason, batch: Batch, outcome: Outcome, replace: bool) -> list[int]:
    """Returns the rounds that lose their logs."""
    known = names_by_kind(season)
    is_sample = is_untouched_sample(season)
    cars = seats.cars_by_team(season)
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
    outcome.warnings += batch.warnings
    warn_of_data_left_out(outcome)
    cross_check(roster.editor, outcome)
    if not replace:
        warn_of_longer_calendar(season, outcome)
    warn_of_resemblances(season, known, outcome)
    warn_of_shared_cells(outcome)
    warn_of_seats(season, cars, outcome)
    if is_sample:
        warn_of_second_field(season, outcome)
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


def warn_of_data_left_out(outcome: Outcome) -> None:
    doubts = folded([skip for skip in outcome.batch.skipped if skip.is_data])
    if listed := [f"{skip.cell} {skip.what}".strip() for skip in doubts[:_MOST_DOUBTS]]:
        message = _("Left out, though it may be data: {things}. The reasons are under Skipped.")
        outcome.warn(message, things="; ".join(listed + ["…"] * (len(doubts) > len(listed))))


def warn_of_longer_calendar(season: StoredSeason, outcome: Outcome) -> None:
    """A file that starts at round 1 and moves races is a calendar of its own, not a correction."""
    rounds = {item.values["round"] for item in outcome.batch.items["calendar"]}
    edits = (edit for edits in outcome.kinds["calendar"].changed.values() for edit in edits)
    is_new = 1 in rounds and any(edit.field.name == "circuit" for edit in edits)
    if is_new and (others := [number for number in season.calendar if number not in rounds]):
        message = _("The season keeps round {rounds}, which the file's calendar does not have.")
        outcome.warn(message, Remedy("replace-calendar"), rounds=spans(others))


def names_by_kind(season: StoredSeason) -> dict[str, list[str]]:
    named = (name for name, kind in ROSTER_KINDS.items() if kind.key == ("name",))
    return {kind: _spellings(season, kind) for kind in named}


def _spellings(season: StoredSeason, kind: str) -> list[str]:
    return [name for row in season.of_kind(kind).values() for name in all_names(row)]


def warn_of_resemblances(
    season: StoredSeason, known: dict[str, list[str]], outcome: Outcome
) -> None:
    """A new name that is close to another is usually a second spelling of it."""
    for kind, earlier in known.items():
        changes, present = outcome.kinds[kind], set(_spellings(season, kind))
        by_digits: dict[str, list[str]] = {}
        for name in present.intersection(earlier):
            by_digits.setdefault(_digits(name), []).append(name)
        for name in (*changes.added, *changes.undefined):
            # MP4/4 and MP4/5 are meant to differ.
            others = by_digits.setdefault(_digits(name), [])
            candidates = [o for o in others if name in changes.undefined or o not in changes.added]
            if twin := names.nearest(name, sorted(candidates), _RESEMBLANCE):
                merge = Remedy("merge", kind=kind, name=name, twin=twin)
                remedy = merge if kind in ("drivers", "teams", "circuits") else _again(outcome)
                message = _('The new {kind} "{name}" resembles "{twin}".')
                outcome.warn(message, remedy, kind=_(ROSTER_KINDS[kind].noun), name=name, twin=twin)
            others.append(name)


def _digits(name: str) -> str:
    return re.sub(r"\D", "", names.exact_key(name))


def warn_of_shared_cells(outcome: Outcome) -> None:
    """Beside a rating or a position, "Bob / Cy" cannot be shared out, and may even be one name."""
    drivers = outcome.kinds["drivers"]
    for name in (*drivers.added, *drivers.undefined):
        full_names = sum(" " in piece.strip() for piece in re.split("[,，]", name))
        if SEVERAL_PEOPLE.search(name) or full_names > 1:
            message = _(
                '"{name}" looks like several drivers, who each need a line, but is read as one.'
            )
            outcome.warn(message, _again(outcome), name=name)


def warn_of_seats(season: StoredSeason, cars_before: Counter[int], outcome: Outcome) -> None:
    drivers = outcome.kinds["drivers"]
    edits = [edit for edits in drivers.changed.values() for edit in edits]
    is_transfer = any(edit.field.name == "team" and edit.old for edit in edits)
    if is_transfer and (teams := seats.uneven_teams(season, cars_before)):
        outcome.warn("{sentence}", sentence=seats.uneven_sentence(teams))
    numbers = {record.get("number") for record in drivers.added.values()}
    numbers |= {edit.new for edit in edits if edit.field.name == "number"}
    holders = [driver for driver in season.race_drivers if driver.number in numbers]
    if sharing := seats.same_number(season, holders):
        outcome.warn(_("These cars share their numbers: {names}."), names=comma_list(sharing))


def _again(outcome: Outcome) -> Remedy | None:
    """After a dry run, an undo would take back something else."""
    return None if outcome.dry_run else Remedy("import-again")


def _sample_drivers() -> set[object]:
    return {record["name"] for record in sample_records()["drivers"]}


def is_untouched_sample(season: StoredSeason) -> bool:
    drivers = {driver.name for driver in season.drivers.values()}
    return bool(drivers) and not season.begun and drivers == _sample_drivers()


def warn_of_second_field(season: StoredSeason, outcome: Outcome) -> None:
    drivers = outcome.kinds["drivers"]
    newcomers = len(drivers.added) + len(drivers.undefined)
    if newcomers > max(1, drivers.unchanged + len(drivers.changed)) and not drivers.removed:
        message = _(
            "Season {season} still has the sample league's {count} drivers, so yours join them"
            " as a second field."
        )
        remedy = Remedy("race-own-field")
        outcome.warn(message, remedy, season=season.name, count=len(_sample_drivers()))
