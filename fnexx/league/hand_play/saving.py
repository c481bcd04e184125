"""One sitting at a race by hand, kept in the league file. No transaction outlasts a call."""

import hashlib
import uuid
from dataclasses import replace
from typing import Any

from fnexx.common.errors import NotAllowed, Refusal
from fnexx.common.i18n import N_, _
from fnexx.league.hand_play.line_up import LineUp
from fnexx.league.hand_play.pit_wall import DiceMode, PitWall
from fnexx.league.hand_play.play import HandPlay, stored_wall
from fnexx.league.league import League, Step
from fnexx.league.races import racing
from fnexx.league.races.entries import entry, gaps, race_setup, round_venue
from fnexx.league.races.log import pack_setup
from fnexx.league.races.storing import LogPacker, erase_race, store_race, stored_play
from fnexx.league.stored_season import StoredSeason
from fnexx.race.setup import RaceSetup
from fnexx.store.tables import RACE_TABLES, RaceLog

_STEP = N_("a sitting at round {round}, played by hand")
_TABLES = tuple(str(table.__tablename__) for table in RACE_TABLES)


class ChangedMeanwhile(Refusal):
    """The round is no longer as this sitting, or its player, last saw it."""


class SavedPlay:
    """All of its saves make one step of the league's undo."""

    def __init__(
        self,
        league: League,
        qualifying_only: bool = False,
        at: tuple[str, int] | tuple[str, int, bool] | None = None,
    ) -> None:
        """`at` is a season's name and a round, in place of the current season's next.

        A third item says whether its sprint is meant; without one, it is whatever comes next.
        While a sprint is to come, the Grand Prix goes no further than its grid.
        """
        self._league, self._id = league, uuid.uuid4().hex
        self.is_over = False
        """Whether the last save reached the flag or, in qualifying, the grid."""
        with league.reading(at[0] if at else None) as season:
            number = at[1] if at else racing.require_next_round(season)
            is_next = not qualifying_only and racing.is_sprint_next(season, number)
            sprint = at[2] if at and len(at) == 3 else is_next
            if not is_playable(season, number, sprint):
                raise NotAllowed(_("Round {round} cannot be played now.").format(round=number))
            self.meeting = meeting = racing.meeting_at(season, number, sprint)
            self.circuit = season.race_name(number, sprint)
            self.line_up = LineUp(season, meeting.setup)
            self.is_resumed = number in season.phases_of(sprint)
            self.has_later_edits = number in season.phases and _is_edited(season, number)
            self.play = HandPlay(meeting.weekend, _stored(season, meeting), qualifying_only)
            self.play.qualifying_only |= not sprint and season.awaits_sprint(number)
            self._seen = self._fingerprint(season, self._row(season))
        self._packer = LogPacker(meeting.weekend)
        self._saved = self._packer.pack(), self.play.pack()

    @property
    def version(self) -> str:
        """Another whenever the round is, so that an act can say which question it was meant for."""
        return hashlib.sha256(b"".join(self._seen)).hexdigest()[:20]

    def begin(self, managed: frozenset[int] | None = None, dice: DiceMode | None = None) -> None:
        """Play to the first prompt. Whatever is not given stays as it was last time."""
        wall = self.play.wall if managed is None else self.play.wall.managing(managed)
        self.play.begin(wall.with_dice(dice) if dice else wall)
        self.save()

    def save(self) -> None:
        """One transaction, or none if the player has only looked."""
        log, play = self._packer.pack(), self.play.pack()
        if (log, play) == self._saved:
            return
        number = self.meeting.round
        step = Step(_STEP, {"round": number}, sitting=self._id, tables=_TABLES)
        with self._league.changing(step, self.meeting.season) as season:
            row = self._row(season)  # while it is held, the session does not read it again
            self._refuse_if_touched(season, row)
            if row and row.phase == "finished":  # the player has stepped back from the flag
                erase_race(season, number, self.meeting.sprint)
            store_race(season, self.meeting.weekend, log, play)
            seen = self._fingerprint(season, self._row(season))
        self._seen, self._saved, self.is_over = seen, (log, play), self.play.question is None

    def require_untouched(self) -> None:
        with self._league.reading(self.meeting.season) as season:
            self._refuse_if_touched(season, self._row(season))

    def _row(self, season: StoredSeason) -> RaceLog | None:
        return season.log_row(self.meeting.round, self.meeting.sprint)

    def _refuse_if_touched(self, season: StoredSeason, row: RaceLog | None) -> None:
        if self._fingerprint(season, row) != self._seen:
            raise ChangedMeanwhile(
                _(
                    "Another command has changed round {round} meanwhile, so this sitting ends "
                    "and leaves it as it is."
                ).format(round=self.meeting.round)
            )

    def _fingerprint(self, season: StoredSeason, row: RaceLog | None) -> tuple[bytes, ...]:
        """Differs after any change that this sitting must not overwrite or build on."""
        number, sprint = self.meeting.round, self.meeting.sprint
        where = f"{season.league_uid}/{season.row.id}/{number}/{sprint}"
        if row and row.phase == "racing":  # nothing else can begin or end while it runs
            return where.encode(), row.setup, row.progress, row.play
        if number not in season.calendar or not is_playable(season, number, sprint):
            return ()
        where += f"/{season.awaits_sprint(number)}"
        if row is None:
            return where.encode(), pack_setup(race_setup(season, number, sprint))
        built_on = sorted(season.begun) if row.phase == "finished" else ()
        return where.encode(), row.setup, row.progress, row.play, repr(built_on).encode()


def is_playable(season: StoredSeason, number: int, sprint: bool | None = None) -> bool:
    """The next race, or the one just finished here while nothing else rests on its result.

    With no word on `sprint`, it is about whatever comes next in the round.
    """
    if sprint is None and number == season.next_round:
        return True
    if sprint and season.phases_of(sprint).get(number) == "finished":
        return season.phases.get(number) == "grid" and not season.result(number, sprint).sanctions
    if sprint:
        return number == season.next_round and racing.is_sprint_next(season, number)
    if number == season.next_round:
        return season.phases_of(sprint=True).get(number, "finished") == "finished"
    is_latest = season.phases.get(number) == "finished" and number == max(season.phases)
    return is_latest and not season.round_under_way and not season.result(number).sanctions


def paused(season: StoredSeason) -> HandPlay | None:
    """The round under way, at its next race, only to look at."""
    if season.round_under_way is None:
        return None
    meeting = racing.next_meeting(season)
    return HandPlay(meeting.weekend, _stored(season, meeting))


def last_charge(season: StoredSeason, setup: RaceSetup) -> PitWall:
    """The drivers and dice that the player had in the latest race played by hand, in this one."""
    for number in sorted(season.phases, reverse=True):
        if stored := stored_play(season, number):
            wall, entries = stored_wall(stored), season.logged(number).setup.entries
            drivers = {entries[car].driver_id for car in wall.managed}
            managed = (car for car, it in enumerate(setup.entries) if it.driver_id in drivers)
            return PitWall(frozenset(managed), wall.dice)
    return PitWall()


def _stored(season: StoredSeason, meeting: racing.Meeting) -> Any:
    """A new sprint has the managed cars and the dice of its qualifying."""
    stored = stored_play(season, meeting.round, meeting.sprint)
    if stored or not meeting.sprint:
        return stored
    wall = stored_wall(stored_play(season, meeting.round))
    return {"wall": replace(wall, orders=()).to_mapping()}


def _is_edited(season: StoredSeason, number: int) -> bool:
    """Whether the ratings or rules are no longer those that the round began with."""
    if gaps(season, [number]):
        return True
    entries = tuple(entry(season, driver) for driver in season.race_drivers)
    now = RaceSetup(season.rules, round_venue(season, number), entries)
    return _substance(now) != _substance(race_setup(season, number))


def _substance(setup: RaceSetup) -> object:
    """A set-up without its running order, or the points, which are never frozen."""
    rules = {
        k: value
        for k, value in setup.rules.flat().items()
        if not k.startswith(("points.", "offseason."))
    }
    return rules, setup.venue, {car.driver_id: car for car in setup.entries}
