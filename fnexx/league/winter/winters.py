"""Beginning, playing, ending and abandoning a winter. The season before it is only ever read."""

import secrets
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

from fnexx.common.errors import Invalid, NotAllowed, NotFound, Remedy
from fnexx.common.i18n import N_, _
from fnexx.league import seasons
from fnexx.league.hand_play.pit_wall import DiceMode
from fnexx.league.league import League, Step
from fnexx.league.stored_season import StoredSeason
from fnexx.league.winter.play import Saved, WinterPlay
from fnexx.league.winter.report import WinterReport, winter_row
from fnexx.league.winter.roster import write_roster
from fnexx.season.winter.paddock import Recruit
from fnexx.season.winter.state import STEPS
from fnexx.store.packing import unpack
from fnexx.store.tables import WinterRow

_SEEDS = 10**9


class MovedOn(NotAllowed):
    """The winter is no longer as whoever acts last saw it."""


@dataclass(frozen=True)
class Plan:
    """For a winter under way, whatever is left out stays as it was."""

    name: str | None
    """Of the next season."""
    seed: int | None = None
    skipped: Collection[str] = ()
    rookies: Sequence[Recruit] = ()
    managed: Collection[int] = ()
    dice: DiceMode | None = None


def under_way(season: StoredSeason) -> WinterPlay:
    if (row := winter_row(season, finished=False)) is None:
        raise _none_under_way(season)
    require_finished(season)
    return WinterPlay(season, Saved(**unpack(row.content)))


def require_finished(season: StoredSeason) -> None:
    if season.remaining:
        message = _(
            "The off-season must wait for the end of season {season}: round {round} is next."
        )
        cause = message.format(season=season.name, round=season.next_round)
        raise NotAllowed(cause, Remedy("finish-season"))


def begin(league: League, plan: Plan) -> str:
    """Or take up the one under way. Returns the name of the season that it follows."""
    step = _by_hand()
    with league.changing(step) as season:
        _save(_planned(season, plan), step)
        return season.name


@contextmanager
def sitting(
    league: League, last: str | None = None, seen: str | None = None
) -> Iterator[WinterPlay]:
    """The block's acts are saved together. `seen` is the version that they are meant for."""
    step = _by_hand()
    with league.changing(step, last) as season:
        play = under_way(season)
        _require_version(play, seen)
        yield play
        _save(play, step)


def run(league: League, plan: Plan) -> WinterReport:
    """A whole winter, or the rest of the one under way, and the start of the next season."""
    with league.changing(Step(N_("the off-season"))) as season:
        play = _planned(season, plan)
        if not play.progress.is_over:
            play.finish()
        return _start_next_season(play)


def end(
    league: League, last: str | None = None, seen: str | None = None, name: str | None = None
) -> WinterReport:
    """Start the next season from a winter whose steps are all played. Undo reopens the winter."""
    with league.changing(Step(N_("the end of the off-season")), last) as season:
        play = under_way(season)
        _require_version(play, seen)
        if not play.progress.is_over:
            raise NotAllowed(_("The off-season still has steps to play."))
        if name is not None:
            play.saved.name = seasons.NewSeason(name).name
        return _start_next_season(play)


def abandon(league: League) -> None:
    with league.changing(Step(N_("abandoning the off-season"))) as season:
        if (row := winter_row(season, finished=False)) is None:
            raise _none_under_way(season)
        season.session.delete(row)


def _planned(season: StoredSeason, plan: Plan) -> WinterPlay:
    require_finished(season)
    if unknown := set(plan.skipped) - set(STEPS):
        raise Invalid(
            _('There is no step called "{name}".').format(name=min(unknown)), field="skip"
        )
    skipped: list[str] = [step for step in STEPS if step in plan.skipped]
    if row := winter_row(season, finished=False):
        saved = Saved(**unpack(row.content))
        if plan.seed not in (None, saved.seed) or skipped not in ([], saved.skipped):
            message = _("An off-season is under way, with another seed or other steps.")
            raise NotAllowed(message, Remedy("resume-winter"))
    else:
        saved = Saved(
            "", secrets.randbelow(_SEEDS) if plan.seed is None else plan.seed, skipped, []
        )
    saved.name = seasons.NewSeason(saved.name if plan.name is None else plan.name, plan.seed).name
    saved.rookies = [list(rookie) for rookie in plan.rookies] or saved.rookies
    seasons.refuse_taken_name(season.session, saved.name)
    play = WinterPlay(season, saved)
    if plan.managed or plan.dice:
        play.take_charge(plan.managed or play.script.managed, plan.dice or play.script.dice)
    return play


def _start_next_season(play: WinterPlay) -> WinterReport:
    last, report = play.season, play.report()
    seed = int(Random(f"season/{play.script.seed}").random() * _SEEDS)
    plan = seasons.NewSeason(report.next_season, seed, last.name, without=("drivers",))
    new = seasons.create(last.session, plan)
    seasons.make_current(last.session, new.row)
    report.new_ids = write_roster(report.after, last, new)
    last.session.add(WinterRow(season_id=new.row.id, finished=True, content=report.packed()))
    if row := winter_row(last, finished=False):
        last.session.delete(row)
    return report


def _by_hand() -> Step:
    return Step(N_("the off-season"), tables=("winter",))


def _save(play: WinterPlay, step: Step) -> None:
    season, saved = play.season, play.saved
    step.sitting = f"winter {season.row.id}"
    row = winter_row(season, finished=False)
    if row is None or unpack(row.content) != vars(saved):
        saved.saves += 1
        content = saved.packed()
        season.session.merge(WinterRow(season_id=season.row.id, finished=False, content=content))


def _require_version(play: WinterPlay, seen: str | None) -> None:
    if seen not in (None, play.version):
        raise MovedOn(_("The off-season had moved on elsewhere, so that was not applied."))


def _none_under_way(season: StoredSeason) -> NotFound:
    message = _("No off-season is under way after season {season}.").format(season=season.name)
    return NotFound(message, Remedy("begin-winter"))
