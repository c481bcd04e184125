"""Imports that are allowed, but are probably not what was meant."""

import re

from fnexx.common import names
from fnexx.common.i18n import _, comma_list
from fnexx.common.names import all_names, quoted
from fnexx.league.imports.outcome import Outcome
from fnexx.league.roster.fields import ROSTER_KINDS
from fnexx.league.roster.value_words import SEVERAL_PEOPLE
from fnexx.league.sample import sample_records
from fnexx.league.stored_season import StoredSeason

_RESEMBLANCE = 0.84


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


def warn_of_shared_cells(outcome: Outcome) -> None:
    """Beside a rating or a position, "Bob / Cy" cannot be shared out, and may even be one name."""
    drivers = outcome.kinds["drivers"]
    for name in (*drivers.added, *drivers.undefined):
        full_names = sum(" " in piece.strip() for piece in re.split("[,，]", name))
        if SEVERAL_PEOPLE.search(name) or full_names > 1:
            message = _(
                '"{name}" looks like several drivers in one cell, but is read as one name. If they'
                " are several, run `fnexx undo`, give each a line of the file and import it again."
            )
            outcome.warnings.append(message.format(name=name))


def _sample_drivers() -> set[object]:
    return {record["name"] for record in sample_records()["drivers"]}


def is_untouched_sample(season: StoredSeason) -> bool:
    drivers = {driver.name for driver in season.drivers.values()}
    return bool(drivers) and not season.begun and drivers == _sample_drivers()


def warn_of_second_field(season: StoredSeason, outcome: Outcome, dry_run: bool) -> None:
    drivers = outcome.kinds["drivers"]
    newcomers = len(drivers.added) + len(drivers.undefined)
    if newcomers > max(1, drivers.unchanged + len(drivers.changed)) and not drivers.removed:
        message = _(
            "Season {season} still has the sample league's {count} drivers, so yours join them"
            " as a second field. To race only your own, run {commands}, and import again."
        )
        steps = ["`fnexx undo`"] * (not dry_run) + [
            "`fnexx season new NAME --without drivers,teams`"
        ]
        facts = {"season": season.name, "count": len(_sample_drivers())}
        outcome.warnings.append(message.format(commands=comma_list(steps), **facts))
