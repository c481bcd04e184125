"""One import, from its first check to its single step of undo."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from fnexx import names
from fnexx.errors import Refusal
from fnexx.i18n import _
from fnexx.league.book import SeasonBook
from fnexx.league.editor import Editor
from fnexx.league.fields import ROSTER_KINDS
from fnexx.league.importing.batch import Batch, refuse_problems
from fnexx.league.importing.outcome import Outcome
from fnexx.league.importing.results import ResultImport
from fnexx.league.importing.roster import RosterImport
from fnexx.league.league import League, Step
from fnexx.league.sample import sample_records
from fnexx.league.usage import spans
from fnexx.names import quoted

T = TypeVar("T")

_RESEMBLANCE = 0.84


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
    describe: Callable[[SeasonBook, Outcome], T],
) -> T:
    """`describe` sees the season as the import leaves it, even in a dry run."""
    command = {"command": f"import {quoted(source)}"}
    try:
        with league.changing(Step("{command}", dict(command), backup="import")) as book:
            description = describe(book, _apply(book, batch, options))
            if options.dry_run:
                raise _Rehearsed
    except _Rehearsed:
        pass
    return description


def _apply(book: SeasonBook, batch: Batch, options: Options) -> Outcome:
    outcome, editor = Outcome(), Editor(book)
    known = {
        kind: _names(book, kind) for kind in ROSTER_KINDS if ROSTER_KINDS[kind].key == ("name",)
    }
    is_sample = _is_untouched_sample(book)
    roster = RosterImport(editor, outcome)
    for kind in ROSTER_KINDS.values():
        roster.apply(kind, batch.items[kind.name])
    book.refresh()
    ResultImport(roster, batch.from_race_sheet).apply(batch.items["results"])
    refuse_problems(batch.problems + outcome.problems)
    _change_rules(book, batch, outcome)
    for kind in reversed(ROSTER_KINDS.values()) if options.replace else ():
        if any(item.listed for item in batch.items[kind.name]):
            roster.remove_others(kind)
    book.refresh()
    editor.check_size()
    _guard_logs(outcome, options)
    _warn_of_resemblances(book, known, outcome)
    if is_sample:
        _warn_of_second_field(book, outcome)
    return outcome


def _change_rules(book: SeasonBook, batch: Batch, outcome: Outcome) -> None:
    if not batch.rules:
        return
    rules = book.rules.with_values(batch.rules)
    old, new = book.rules.flat(), rules.flat()
    outcome.rules = [(key, old[key], new[key]) for key in new if old[key] != new[key]]
    if outcome.rules:
        book.set_rules(rules)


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


def _names(book: SeasonBook, kind: str) -> list[str]:
    return [name for row in book.of_kind(kind).values() for name in row.spellings()]


def _warn_of_resemblances(book: SeasonBook, known: dict[str, list[str]], outcome: Outcome) -> None:
    """A new name that is close to another is usually a second spelling of it."""
    for kind, earlier in known.items():
        changes, present = outcome.kinds[kind], set(_names(book, kind))
        by_digits: dict[str, list[str]] = {}
        for name in present.intersection(earlier):
            by_digits.setdefault(_digits(name), []).append(name)
        for name in (*changes.added, *changes.undefined):
            # MP4/4 and MP4/5 are meant to differ.
            others = by_digits.setdefault(_digits(name), [])
            candidates = [o for o in others if name in changes.undefined or o not in changes.added]
            if twin := names.nearest(name, sorted(candidates), _RESEMBLANCE):
                outcome.warnings.append(_resemblance(kind, name, twin))
            others.append(name)


def _digits(name: str) -> str:
    return re.sub(r"\D", "", names.exact_key(name))


def _resemblance(kind: str, name: str, twin: str) -> str:
    message = _('The new {kind} "{name}" resembles "{twin}".')
    if kind in ("drivers", "teams", "circuits"):
        way_out = _("If they are one, run `fnexx merge {kinds} {name} {twin}`.")
    else:
        way_out = _("If they are one, run `fnexx undo`, correct the file and import it again.")
    return " ".join(
        (
            message.format(kind=_(ROSTER_KINDS[kind].noun), name=name, twin=twin),
            way_out.format(kinds=kind, name=quoted(name), twin=quoted(twin)),
        )
    )


def _sample_drivers() -> set[object]:
    return {record["name"] for record in sample_records()["drivers"]}


def _is_untouched_sample(book: SeasonBook) -> bool:
    drivers = {driver.name for driver in book.drivers.values()}
    return bool(drivers) and not book.begun and drivers == _sample_drivers()


def _warn_of_second_field(book: SeasonBook, outcome: Outcome) -> None:
    drivers = outcome.kinds["drivers"]
    newcomers = len(drivers.added) + len(drivers.undefined)
    if newcomers > max(1, drivers.unchanged + len(drivers.changed)) and not drivers.removed:
        outcome.warnings.append(
            _(
                "Season {season} still has the sample league's {count} drivers, so yours join them"
                " as a second field. To race only your own, run `fnexx undo` if this was no dry"
                " run, then `fnexx season new NAME --without drivers,teams`, and import again."
            ).format(season=book.name, count=len(_sample_drivers()))
        )
