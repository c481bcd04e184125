"""One sitting at a race by hand, kept in the league file. No transaction outlasts a call."""

import hashlib
import uuid

from fnexx.common.errors import NotAllowed, Refusal
from fnexx.common.i18n import N_, _
from fnexx.league.hand_play.line_up import LineUp
from fnexx.league.hand_play.pit_wall import DiceMode, PitWall
from fnexx.league.hand_play.play import HandPlay, stored_wall
from fnexx.league.league import League, Step
from fnexx.league.races import racing
from fnexx.league.races.entries import entry, gaps, race_setup, venue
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
        self, league: League, qualifying_only: bool = False, at: tuple[str, int] | None = None
    ) -> None:
        """`at` is a season's name and a round, in place of the current season's next."""
        self._league, self._id = league, uuid.uuid4().hex
        self.is_over = False
        """Whether the last save reached the flag or, in qualifying, the grid."""
        with league.reading(at[0] if at else None) as season:
            number = at[1] if at else racing.require_next_round(season)
            if not is_playable(season, number):
                raise NotAllowed(_("Round {round} cannot be played now.").format(round=number))
            self.meeting = meeting = racing.meeting_at(season, number)
            self.circuit = season.circuit_name(meeting.round)
            self.line_up = LineUp(season, meeting.setup)
            self.is_resumed = meeting.round in season.phases
            self.has_later_edits = self.is_resumed and _is_edited(season, meeting)
            stored = stored_play(season, meeting.round)
            self.play = HandPlay(meeting.weekend, stored, qualifying_only)
            self._seen = self._fingerprint(season, season.log_row(meeting.round))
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
            row = season.log_row(number)  # while it is held, the session does not read it again
            self._refuse_if_touched(season, row)
            if row and row.phase == "finished":  # the player has stepped back from the flag
                erase_race(season, number)
            store_race(season, self.meeting.weekend, log, play)
            seen = self._fingerprint(season, season.log_row(number))
        self._seen, self._saved, self.is_over = seen, (log, play), self.play.question is None

    def require_untouched(self) -> None:
        with self._league.reading(self.meeting.season) as season:
            self._refuse_if_touched(season, season.log_row(self.meeting.round))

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
        number = self.meeting.round
        where = f"{season.league_uid}/{season.row.id}/{number}".encode()
        if row is None:
            is_next = season.next_round == number
            return where, pack_setup(race_setup(season, number)) if is_next else b""
        built_on = (
            (sorted(season.begun), season.results[number].sanctions)
            if row.phase == "finished"
            else ()
        )
        return where, row.setup, row.progress, row.play, repr(built_on).encode()


def is_playable(season: StoredSeason, number: int) -> bool:
    """The next round, or the one just finished here while nothing else rests on its result."""
    if number == season.next_round:
        return True
    is_latest = season.phases.get(number) == "finished" and number == max(season.phases)
    return is_latest and not season.round_under_way and not season.result(number).sanctions


def paused(season: StoredSeason) -> HandPlay | None:
    """The round under way, only to look at."""
    if season.round_under_way is None:
        return None
    meeting = racing.next_meeting(season)
    return HandPlay(meeting.weekend, stored_play(season, meeting.round))


def last_charge(season: StoredSeason, setup: RaceSetup) -> PitWall:
    """The drivers and dice that the player had in the latest race played by hand, in this one."""
    for number in sorted(season.phases, reverse=True):
        if stored := stored_play(season, number):
            wall, entries = stored_wall(stored), season.logged(number).setup.entries
            drivers = {entries[car].driver_id for car in wall.managed}
            managed = (car for car, it in enumerate(setup.entries) if it.driver_id in drivers)
            return PitWall(frozenset(managed), wall.dice)
    return PitWall()


def _is_edited(season: StoredSeason, meeting: racing.Meeting) -> bool:
    """Whether the ratings or rules are no longer those that the race began with."""
    if gaps(season, [meeting.round]):
        return True
    circuit = season.circuits[
        season.round(meeting.round).circuit_id or meeting.setup.venue.circuit_id
    ]
    entries = tuple(entry(season, driver) for driver in season.race_drivers)
    now = RaceSetup(season.rules, venue(season, circuit), entries)
    return _substance(now) != _substance(meeting.setup)


def _substance(setup: RaceSetup) -> object:
    """A set-up without its running order, or the points, which are never frozen."""
    rules = {k: value for k, value in setup.rules.flat().items() if not k.startswith("points.")}
    return rules, setup.venue, {car.driver_id: car for car in setup.entries}
