"""Starting, switching and deleting seasons."""

import json
import secrets
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import chain, count

from sqlmodel import Session, col, delete, select

from fnexx.common.dates import has_year
from fnexx.common.errors import Invalid, NotAllowed, Remedy
from fnexx.common.i18n import N_, _
from fnexx.common.names import exact_key
from fnexx.common.values import Text
from fnexx.league.league import League, Step, all_seasons, find_season, season_by_id
from fnexx.league.races.racing import run_next_race
from fnexx.league.roster.editor import Editor, as_record
from fnexx.league.roster.fields import CALENDAR, ROSTER_KINDS, Field
from fnexx.league.roster.values import parse_value
from fnexx.league.rulesets import default_rules
from fnexx.league.sample import sample_records
from fnexx.league.stored_season import StoredSeason, current_season
from fnexx.race.ruleset import Ruleset
from fnexx.store.tables import RACE_TABLES, ROSTER_TABLES, LeagueRow, Season, WinterRow

_LARGEST_SEED = 2**63 - 1
_NAME = Field("name", N_("Season"), Text())
# Kinds that cannot stand without another.
_GOES_WITH = {"tyres": "tyre_makers", "circuits": "calendar"}


@dataclass(frozen=True)
class NewSeason:
    """What a new season starts from. Checked on creation, before any file is touched."""

    name: str
    seed: int | None = None
    source: str | None = None
    """An earlier season, in place of the sample league."""
    without: Collection[str] = ()
    rules: Ruleset | None = None

    def __post_init__(self) -> None:
        if (name := parse_value(_NAME, self.name)) is None:
            raise Invalid(_("A name cannot be empty."), field="name")
        if self.seed is not None and abs(self.seed) > _LARGEST_SEED:
            raise Invalid(_("A seed is at most {limit}.").format(limit=_LARGEST_SEED), field="seed")
        object.__setattr__(self, "name", name)


def read_seed(typed: str) -> int | None:
    """Not as other numbers are read, by way of a float, which would round a long one."""
    try:
        return int(exact_key(typed)) if typed.strip() else None
    except ValueError:
        raise Invalid(_("A seed is a whole number."), field="seed") from None


def start(league: League, plan: NewSeason) -> Season:
    with league.recording(Step(N_("starting season {name}"), {"name": plan.name})) as session:
        season = create(session, plan)
        make_current(session, season.row)
        return season.row


def play_demo(league: League, plan: NewSeason, after_each_race: Callable[[], object]) -> Season:
    """A whole sample season, which is current only where no real season exists."""
    with league.recording(Step(N_("a demo season"))) as session:
        seasons = all_seasons(session)
        taken = {exact_key(row.name) for row in seasons}
        names = chain([plan.name], (f"{plan.name}-{number}" for number in count(2)))
        free = next(name for name in names if exact_key(name) not in taken)
        season = create(session, replace(plan, name=free), demo=True)
        if all(row.is_demo for row in seasons):
            make_current(session, season.row)
        while season.remaining:
            if not run_next_race(season).sprint:
                after_each_race()
        return season.row


def use(league: League, season_id: int) -> None:
    step = Step(N_("switching to season {name}"), keeps_redo=True)
    with league.recording(step) as session:
        make_current(session, _subject(session, season_id, step))


def erase(league: League, season_id: int) -> Season | None:
    """Delete a season, and return the one that is then current."""
    step = Step(N_("deleting season {name}"), backup="delete")
    with league.recording(step) as session:
        season = _subject(session, season_id, step)
        session.exec(delete(WinterRow).where(col(WinterRow.season_id) == season.id))
        for table in (*RACE_TABLES, *reversed(ROSTER_TABLES.values())):
            session.exec(delete(table).where(col(table.season_id) == season.id))
        session.delete(season)
        return current_season(session)


def _subject(session: Session, season_id: int, step: Step) -> Season:
    season = season_by_id(session, season_id)
    step.details["name"] = season.name
    return season


def make_current(session: Session, season: Season) -> None:
    session.exec(select(LeagueRow)).one().current_season_id = season.id


def refuse_taken_name(session: Session, name: str) -> None:
    if any(exact_key(row.name) == exact_key(name) for row in all_seasons(session)):
        message = _("There is already a season called {name}.").format(name=name)
        raise NotAllowed(message, Remedy("use-season", season=name), field="name")


def create(session: Session, plan: NewSeason, demo: bool = False) -> StoredSeason:
    refuse_taken_name(session, plan.name)
    source = None
    if plan.source is not None:
        source = StoredSeason(session, find_season(session, plan.source))
    rules = plan.rules or (source.rules if source else default_rules())
    row = Season(
        name=plan.name,
        seed=secrets.randbelow(10**9) if plan.seed is None else plan.seed,
        rules=json.dumps(rules.to_mapping()),
        is_demo=demo,
    )
    session.add(row)
    session.flush()
    season = StoredSeason(session, row)
    _fill(Editor(season), source, plan.without)
    season.refresh()
    return season


def _fill(editor: Editor, source: StoredSeason | None, without: Collection[str]) -> None:
    left_out = {*without, *(_GOES_WITH.get(kind) for kind in without)}
    for kind in ROSTER_KINDS.values():
        if kind.name in left_out:
            continue
        loose_ends = dict.fromkeys(f.name for f in kind.fields if f.refers_to in left_out)
        if source is None:
            for record in sample_records()[kind.name]:
                editor.create(kind, {**record, **loose_ends})
        else:
            for row in source.of_kind(kind).values():
                record = as_record(source, kind, row) | loose_ends
                if kind is CALENDAR and has_year(row.date):
                    record["date"] = None  # it would be last year's
                editor.create(kind, record, identity=getattr(row, "id", None))
