"""Making two spellings one driver, team or circuit, in every season of the league."""

from dataclasses import replace
from typing import Any

from sqlmodel import Session, SQLModel, col, select, update

from fnexx.common import names
from fnexx.common.errors import NotAllowed
from fnexx.common.i18n import N_, _
from fnexx.common.names import all_names, local_name
from fnexx.league.league import League, Step, all_seasons
from fnexx.league.races.log import ID_FIELDS, pack_setup
from fnexx.league.roster import fields
from fnexx.league.roster.editor import column
from fnexx.league.roster.fields import Kind
from fnexx.league.roster.usage import rounds_entered, spans
from fnexx.league.stored_season import StoredSeason
from fnexx.race.setup import RaceSetup
from fnexx.store.tables import ROSTER_TABLES, Named, Season


def merge(league: League, kind: Kind, gone_id: int, kept_id: int) -> tuple[str, str]:
    """Fold one into the other, and return their names."""
    step = Step(N_("merging {gone} into {kept}"), backup="merge")
    with league.changing(step) as current:
        known = {row.id: local_name(row) for row in _spellings(current, kind)}
        gone, kept = (known.get(i) or current.get(kind.name, i) for i in (gone_id, kept_id))
        if gone_id == kept_id:
            raise NotAllowed(_("Both names already mean {name}.").format(name=kept))
        step.details = {"gone": gone, "kept": kept}
        for row in all_seasons(current.session):
            season = StoredSeason(current.session, row)
            if gone_id in season.of_kind(kind):
                _merge_in_season(season, kind, gone_id, kept_id)
        return gone, kept


def find(season: StoredSeason, kind: Kind, typed: str) -> int:
    """In this season or, as a spelling may have been dropped since, in any real one."""
    spelt = _spellings(season, kind)
    found = names.matches(typed, spelt, all_names)
    here = [row for row in found if row.season_id == season.row.id]
    distinct = {row.id: row for row in here or found}
    return names.find(typed, distinct.values() or spelt, all_names, _(kind.noun)).id


def _spellings(season: StoredSeason, kind: Kind) -> list[Named]:
    if kind in (fields.CALENDAR, fields.TYRES):
        raise NotAllowed(_("Only drivers, teams, chassis, engines and circuits can be merged."))
    table: Any = ROSTER_TABLES[kind.name]
    elsewhere = season.session.exec(select(table).join(Season).where(~col(Season.is_demo)))
    rows = (*elsewhere, *season.of_kind(kind).values())
    return list({(row.id, row.name): row for row in rows}.values())


def _merge_in_season(season: StoredSeason, kind: Kind, gone_id: int, kept_id: int) -> None:
    rows = season.of_kind(kind)
    gone, kept = rows[gone_id], rows.get(kept_id)
    if kept:
        _refuse_if_they_met(season, kind, gone, kept)
        for name in map(column, kind.fields):
            if getattr(kept, name) is None:
                setattr(kept, name, getattr(gone, name))
        if kind is fields.DRIVERS and gone.role == "race":
            kept.role = "race"
    else:
        season.session.add(type(gone)(**gone.model_dump() | {"id": kept_id}))
    for race in season.logs():
        renamed = _with_id(race.setup, kind, gone_id, kept_id)
        if renamed != race.setup:
            race.row.setup = pack_setup(renamed)
    season.session.delete(gone)
    season.session.flush()
    _repoint(season.session, season.row.id, type(gone), gone_id, kept_id)


def _refuse_if_they_met(season: StoredSeason, kind: Kind, gone: Named, kept: Named) -> None:
    """One driver cannot be two cars, and two teams' logged race had two pit crews."""
    shared = set(rounds_entered(season, kind, gone.id)) & set(rounds_entered(season, kind, kept.id))
    if kind is not fields.DRIVERS:
        shared &= {*season.phases, *season.phases_of(True)} if kind is fields.TEAMS else set()
    if shared:
        raise NotAllowed(
            _(
                "{first} and {second} raced each other in season {season}, round {rounds}, so "
                "they cannot be one. Take those races back, or import them again corrected."
            ).format(
                first=local_name(gone),
                second=local_name(kept),
                season=season.name,
                rounds=spans(sorted(shared)),
            )
        )


def _with_id(setup: RaceSetup, kind: Kind, old: int, new: int) -> RaceSetup:
    def renamed(part: Any, field: str) -> Any:
        return replace(part, **{field: new}) if getattr(part, field) == old else part

    if kind is fields.CIRCUITS:
        return replace(setup, venue=renamed(setup.venue, "circuit_id"))
    return replace(setup, entries=tuple(renamed(e, ID_FIELDS[kind.name]) for e in setup.entries))


def _repoint(session: Session, season_id: int, target: type[Named], old: int, new: int) -> None:
    """Every column that refers to the target's table, as the schema itself lists them."""
    for table in SQLModel.metadata.tables.values():
        for key in table.foreign_keys:
            if key.target_fullname == f"{target.__tablename__}.id":
                referring = (table.c.season_id == season_id, key.parent == old)
                session.exec(update(table).where(*referring).values({key.parent.name: new}))
