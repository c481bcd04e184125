"""Whatever is done to a league, in any order, is refused whole or can be undone, and verifies."""

from contextlib import suppress
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from fnexx.common.errors import Refusal
from fnexx.common.values import Choice, Flag, Number
from fnexx.exporting import exports
from fnexx.importing.reader import import_file
from fnexx.league import backups, rule_changes, seasons
from fnexx.league.hand_play.saving import SavedPlay
from fnexx.league.history import History
from fnexx.league.presets import presets
from fnexx.league.races import racing, sanctions
from fnexx.league.races.typed_result import TypedLine, enter_result
from fnexx.league.roster import blocks, edits, merging
from fnexx.league.roster.fields import ROSTER_KINDS
from fnexx.league.winter import winters
from fnexx.league.winter.play import WinterPlay
from fnexx.race.events import RulingAction
from fnexx.race.rules.referee import Ruling
from fnexx.race.ruleset import settings
from fnexx.season.results import Action
from fnexx.season.standings import PRESETS
from fnexx.views.records import record_tables
from fnexx.views.results import result_notes, result_table
from fnexx.views.standings import StandingsView
from tests.support.fuzzing import SCALE
from tests.support.leagues import LEAGUE, contents, small_league, sql
from tests.support.operations import change, remove, verdicts

NAMES = ["Ann", "Bob", "Cy", "Gus", "Hal", "Red", "Blue", "佐藤 琢磨", "=1+1", "007", "Fuji"]
SEASONS = ["2027", "2028", "2029", "2030", "二年目"]
OFTEN_EDITED = [*ROSTER_KINDS, "drivers", "drivers", "calendar", "calendar", "teams"]


class Player:
    """Each act is at most one step of undo. Most of its arguments are sound."""

    def __init__(self, league, luck):
        self.league, self.luck = league, luck

    def any_of(self, things):
        if not (things := list(things)):
            raise Refusal("There is nothing to act on.")
        return self.luck.choice(things)

    def next_act(self):
        with self.league.reading() as season:
            weights = WEIGHTS | ({} if season.remaining else IN_WINTER)
        return self.luck.choices([*weights], [*weights.values()])[0]

    def rows(self, kind):
        with self.league.reading() as season:
            return list(season.of_kind(kind).values())

    def key(self, kind):
        return blocks.key_of(kind, self.any_of(self.rows(kind)))

    def kind(self):
        return ROSTER_KINDS[self.any_of(OFTEN_EDITED)]

    def race_key(self, which="races"):
        with self.league.reading() as season:
            return self.any_of(getattr(season, which))

    def season_id(self):
        with self.league.reading_all() as stored:
            return self.any_of(season.row.id for season in stored)

    def value(self, holds):
        if isinstance(holds, Number):
            return self.luck.randint(max(int(holds.low), -1), min(int(holds.high), 9))
        if isinstance(holds, Choice):
            return self.any_of(holds.words)
        return self.any_of(["yes", "no"] if isinstance(holds, Flag) else NAMES)

    def cell(self, field):
        if self.luck.random() < 0.03:
            return ""
        if field.refers_to:
            return self.any_of(self.rows(field.refers_to)).name
        return {"colour": "red", "date": "2027-05-01"}.get(field.name) or self.value(field.holds)

    def record(self, kind):
        return {it.name: self.cell(it) for it in kind.fields if it.needed or it.name in kind.key}

    # The roster and the calendar

    def add(self):
        kind = self.kind()
        edits.add(self.league, kind, self.record(kind))

    def change(self):
        kind = self.kind()
        field = self.any_of(edits.typeable_fields(kind))
        edits.change(self.league, kind, self.key(kind), {field.name: self.cell(field)})

    def paste(self):
        kind = self.kind()
        keys = self.luck.choices([None, self.key(kind), self.key(kind)], k=2)
        blocks.write(self.league, kind, [blocks.Line(key, self.record(kind)) for key in keys])

    def adjust(self):
        kind = self.kind()
        amounts = {self.any_of(edits.adjustable_fields(kind)).name: self.any_of([-2, 1])}
        edits.adjust(self.league, kind, self.key(kind), amounts)

    def remove(self):
        kind = self.kind()
        edits.remove(self.league, kind, self.key(kind))

    def swap(self):
        edits.swap(self.league, *(self.any_of(self.rows("drivers")).id for _each in "ab"))

    def merge(self):
        kind = ROSTER_KINDS[self.any_of(["drivers", "teams", "chassis", "engines", "circuits"])]
        merging.merge(self.league, kind, self.key(kind).id, self.key(kind).id)

    # Races

    def qualify(self):
        racing.qualify(self.league)

    def race(self):
        racing.race(self.league)

    def play_by_hand(self):
        saved = SavedPlay(self.league)
        cars, play = range(len(saved.meeting.setup.entries)), saved.play
        saved.begin(frozenset([self.any_of(cars)]), self.any_of(["all", "auto"]))
        ruling = Ruling(self.any_of(get_args(RulingAction)), self.any_of(cars), 2, "light", "why")
        acts = [play.answer, play.skip_turn, play.skip_turn, play.undo, lambda: play.rule(ruling)]
        for act in self.luck.choices([*acts, play.finish], k=4):
            with suppress(Refusal):
                act()
            saved.save()

    def type_a_result(self):
        drivers = self.rows("drivers")
        self.luck.shuffle(drivers)
        lines = {
            driver.id: TypedLine(self.any_of([str(place)] * 20 + ["DNF", "DSQ", ""]))
            for place, driver in enumerate(drivers, 1)
        }
        enter_result(self.league, self.race_key(), lines, confirmed=self.luck.random() < 0.8)

    def accused(self):
        kind = self.any_of(["drivers", "drivers", "teams"])
        return sanctions.Accused(kind, self.any_of(self.rows(kind)).id)

    def penalise(self):
        (number, sprint), action = self.race_key("scored"), self.any_of(get_args(Action))
        sanctions.impose(self.league, number, self.accused(), action, 2, "why", sprint)

    def lift_a_penalty(self):
        with self.league.reading() as season:
            imposed = [(race, it) for race, run in season.scored.items() for it in run.sanctions]
        race, it = self.any_of(imposed)
        accused = ("drivers", it.driver_id) if it.driver_id else ("teams", it.team_id)
        sanctions.lift(self.league, race.round, sanctions.Accused(*accused), race.sprint)

    # Files

    def import_rows(self, rows, **options):
        lines = [",".join(map(str, row)) for row in [rows[0], *map(dict.values, rows)]]
        Path("in.csv").write_text("\n".join(lines), encoding="utf-8")
        replace = self.luck.random() < 0.3
        import_file(self.league, Path("in.csv"), replace=replace, confirmed=True, **options)

    def import_roster(self):
        kind = self.kind()
        self.import_rows([self.record(kind), self.record(kind)], kind=kind.name)

    def import_result(self):
        names = dict.fromkeys([*(row.name for row in self.rows("drivers")), self.any_of(NAMES)])
        order = enumerate(self.luck.sample([*names], len(names)), 1)
        number, sprint = self.race_key()
        rows = [{"driver": name, "position": place} for place, name in order]
        self.import_rows(rows, round=number, sprint=sprint)

    def restore(self):
        backups.restore(LEAGUE, backups.choose(LEAGUE, self.any_of(backups.existing(LEAGUE)).path))

    # Rules

    def set_a_rule(self):
        key, holds = self.any_of(it for it in settings().items() if "trouble." not in it[0])
        rule_changes.change(self.league, {key: self.value(holds)})

    def set_points(self):
        rule_changes.score_by(self.league, self.any_of(PRESETS))

    def load_a_preset(self):
        rule_changes.replace(self.league, self.any_of(presets()).rules)

    # Seasons and winters

    def start_a_season(self):
        with self.league.reading() as season:
            source = season.name
        without = self.any_of([()] * 9 + [("drivers",), ("calendar",), ("teams",)])
        seasons.start(self.league, seasons.NewSeason(self.any_of(SEASONS), 1, source, without))

    def use_a_season(self):
        seasons.use(self.league, self.season_id())

    def delete_a_season(self):
        if (chosen := self.season_id()) == self.season_id():
            raise Refusal("It may be the only one.")
        seasons.erase(self.league, chosen)

    def winter_plan(self):
        return winters.Plan(self.any_of(SEASONS), seed=1)

    def run_a_winter(self):
        winters.run(self.league, self.winter_plan())

    def begin_a_winter(self):
        winters.begin(self.league, self.winter_plan())

    def play_a_winter(self):
        acts = [WinterPlay.go, WinterPlay.finish_step, WinterPlay.finish, WinterPlay.undo]
        with winters.sitting(self.league) as play:
            self.any_of(acts)(play)

    def leave_a_winter(self):
        self.any_of([winters.end, winters.abandon])(self.league)

    def undo(self):
        self.league.undo()

    def redo(self):
        self.league.redo()


WEIGHTS = {"race": 12, "change": 5, "add": 3, "play_by_hand": 3, "penalise": 3, "set_a_rule": 3}
WEIGHTS |= dict.fromkeys(["run_a_winter", "begin_a_winter", "play_a_winter", "undo"], 1)
WEIGHTS |= dict.fromkeys(["paste", "adjust", "remove", "swap", "merge", "qualify", "redo"], 1)
WEIGHTS |= dict.fromkeys(["type_a_result", "lift_a_penalty", "import_roster", "import_result"], 1)
WEIGHTS |= dict.fromkeys(["restore", "set_points", "load_a_preset", "leave_a_winter"], 1)
WEIGHTS |= dict.fromkeys(["start_a_season", "use_a_season", "delete_a_season"], 1)
IN_WINTER = {"run_a_winter": 5, "begin_a_winter": 12, "play_a_winter": 25, "leave_a_winter": 8}


def two_short_rounds():
    league = small_league(rounds=2)
    for circuit in ("Surfers", "Ricard"):
        change(league, "circuits", circuit, turns=5)
    change(league, "calendar", 2, sprint=True)
    with league.reading() as season:
        unused = [*season.circuits.values()][3:]
    for circuit in unused:
        with suppress(Refusal):
            remove(league, "circuits", circuit.name)


def steps_taken():
    return sql("SELECT count(*) FROM change WHERE NOT undone")[0][0]


def look_at(league):
    with league.reading_all() as stored:
        record_tables(History(stored))
        for season in stored:
            for race in season.scored:
                result_table(season, *race), result_notes(season, *race)
            for championship in ("drivers", "teams"):
                StandingsView(season, championship).title_lines()


@pytest.mark.parametrize("seed", range(SCALE))
def test_any_operations_are_refused_whole_or_can_be_undone(built, seed):
    league, luck = built(two_short_rounds), Random(seed)
    player, done = Player(league, luck), []
    states = {steps_taken(): contents()}
    """What the league held after so many steps."""
    for _step in range(80):
        act = player.next_act()
        file, steps, before = LEAGUE.read_bytes(), steps_taken(), contents()
        print(act)
        try:
            getattr(player, act)()
        except Refusal:
            assert LEAGUE.read_bytes() == file
            continue
        done.append(act)
        now, after = steps_taken(), contents()
        if act not in ("undo", "redo") and now != steps:
            assert now == steps + 1
            league.undo()
            assert contents() == before
            league.redo()
            assert contents() == after
        states[now] = after
        look_at(league)

    assert len(done) > 10
    assert verdicts(league) <= {"ok", "imported"}
    if SCALE > 1:
        for export in (exports.standings, exports.report, exports.roster, exports.sheet):
            with suppress(Refusal):
                export(league)
    for steps in range(steps_taken() - 1, min(states) - 1, -1):
        league.undo()
        assert contents() == states[steps]
