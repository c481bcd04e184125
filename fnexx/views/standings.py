"""Championships and seasons as tables, and the title fight in words."""

from collections.abc import Iterable

from fnexx.common.i18n import _, comma_list, ngettext
from fnexx.common.table import Column, Row, Table, plain
from fnexx.league.stored_season import StoredSeason
from fnexx.league.title import title_fight
from fnexx.race.ruleset.keys import Points
from fnexx.season.standings import Championship, Standing, tidy
from fnexx.season.title import TitleFight

_MOST_NAMED = 5


class StandingsView:
    """One championship, now or after a round, under its own points or another system."""

    def __init__(
        self,
        season: StoredSeason,
        championship: Championship,
        after: int | None = None,
        system: Points | None = None,
    ) -> None:
        if after is not None and after not in season.sprinted:
            season.result(after)
        self._season, self._championship = season, championship
        self._races = [race for race in season.scored if after is None or race.round <= after]
        self._rounds = sorted({race.round for race in self._races})
        self.fight: TitleFight = title_fight(season, championship, after, system)

    def table(self) -> Table:
        before = self._positions_a_round_ago()
        contenders = {row.id for row in self.fight.contenders()}
        rows = [
            self._row(row, before.get(row.id), row.id in contenders) for row in self.fight.table
        ]
        columns = [
            Column("position", _("Pos")),
            *([Column("movement", "", _arrow)] if before else []),
            *([Column("driver", _("Driver"))] if self._championship == "drivers" else []),
            Column("team", _("Team")),
            Column("points", _("Points"), _points_with_dropped),
            Column("gap", _("Gap"), lambda row: plain(-row["gap"] or None)),
            Column("wins", _("Wins"), lambda row: plain(row["wins"] or None)),
        ]
        if self.fight.ahead and 1 < len(contenders) < len(rows):
            columns.append(
                Column("can_win", _("Can win"), lambda row: plain(row["can_win"] or None))
            )
        return Table(columns, rows, self._title())

    def title_lines(self) -> list[str]:
        """The champion, or who is still in it and what would settle it."""
        if not self._rounds or not self.fight.table:
            return []
        if champions := self.fight.champions():
            return [self._crowning(champions)]
        contenders = self.fight.contenders()
        if len(contenders) > _MOST_NAMED:
            many = _("{count} drivers can still win the title.")
            if self._championship == "teams":
                many = _("{count} teams can still win the title.")
            line = many.format(count=len(contenders))
        else:
            line = _("Can still win the title: {names}.").format(names=self._names(contenders))
        return [line, *self._clinching()]

    def headline(self) -> list[str]:
        if not self._rounds or not self.fight.table:
            return []
        if champions := self.fight.champions():
            return [f"{self._which()}: {self._crowning(champions)}"]
        leader, second, *_others = self.fight.table
        leaders, gap = self.fight.leaders(), tidy(leader.points - second.points)
        if len(leaders) > _MOST_NAMED:
            line = _("{championship}: {count} share the lead on {points}.")
        elif len(leaders) > 1:
            line = _("{championship}: {name} share the lead on {points}.")
        elif gap:
            line = _("{championship}: {name} leads on {points}, by {gap}.")
        else:
            line = _("{championship}: {name} leads on {points}.")
        lead = line.format(
            championship=self._which(),
            name=self._names(leaders),
            count=len(leaders),
            points=plain(leader.points),
            gap=plain(gap),
        )
        return [lead, *self._clinching()]

    def _which(self) -> str:
        return _("Drivers") if self._championship == "drivers" else _("Teams")

    def _row(self, row: Standing, before: int | None, can_win: bool) -> Row:
        who = {"team": self._name(row.id)}
        if self._championship == "drivers":
            who = {"driver": self._name(row.id), "team": self._season.shown("teams", row.team_id)}
        return {
            "position": row.position,
            **who,
            "points": row.points,
            "gap": tidy(self.fight.table[0].points - row.points),
            "movement": before and before - row.position,
            "wins": row.finishes[1],
            "dropped": tidy(sum(row.scores[number] for number in row.dropped)),
            "deducted": tidy(row.deducted),
            "can_win": can_win,
            "awarded": tidy(row.awarded),
            "sprint_points": tidy(sum(row.sprints.values())),
        }

    def _positions_a_round_ago(self) -> dict[int, int]:
        if len(self._rounds) < 2:
            return {}
        rows = self._season.standings(self._championship, self._rounds[-2], self.fight.system)
        return {row.id: row.position for row in rows}

    def _title(self) -> str:
        if not self._rounds:
            title = _("{season}: {championship}, before the first round")
        elif self._races[-1].sprint:
            title = _("{season}: {championship}, after the sprint of round {round} of {rounds}")
        else:
            title = _("{season}: {championship}, after round {round} of {rounds}")
        return title.format(
            season=self._season.name,
            championship=self._which(),
            round=max(self._rounds, default=0),
            rounds=max(self._season.calendar, default=0),
        )

    def _crowning(self, champions: list[Standing]) -> str:
        left = self.fight.rounds_left
        if len(champions) > 1:
            line = _("{names} share the title.")
        elif left:
            line = ngettext(
                "{names} has clinched the title, with {count} round to go.",
                "{names} has clinched the title, with {count} rounds to go.",
                left,
            )
        elif self._championship == "drivers":
            line = _("{names} is the champion.")
        else:
            line = _("{names} is the champion team.")
        return line.format(names=self._names(champions), count=left)

    def _clinching(self) -> list[str]:
        leaders = self.fight.leaders()
        if len(leaders) > _MOST_NAMED:
            return []
        terms = self._driver_terms if self._championship == "drivers" else self._team_terms
        return [line for leader in leaders if (line := terms(leader))]

    def _driver_terms(self, leader: Standing) -> str | None:
        entries = max(len(self._season.race_drivers), len(self.fight.table))
        terms = self.fight.terms(leader, min(entries, self._season.rules.qualifying.grid_size))
        if not terms:
            return None
        conditions = [
            (
                _("{name} finishes P{position} or lower")
                if limit
                else _("{name} is not classified")
            ).format(name=self._name(rival), position=limit)
            for rival, limit in terms.limits.items()
        ]
        if terms.position is None:
            line = _("{name} clinches it at round {round} if {conditions}.")
        elif conditions:
            line = _("{name} clinches it at round {round} with a win, if {conditions}.")
        elif terms.position == 1:
            line = _("{name} clinches it at round {round} with a win.")
        else:
            line = _("{name} clinches it at round {round} by finishing P{position} or better.")
        return self._about(leader, line, conditions, position=terms.position)

    def _team_terms(self, leader: Standing) -> str | None:
        if not (margins := self.fight.margins(leader)):
            return None
        conditions = [
            (
                _("outscores {name} by more than {points}")
                if margin >= 0
                else _("lets {name} gain less than {points}")
            ).format(name=self._name(rival), points=points_text(abs(margin)))
            for rival, margin in margins.items()
        ]
        line = _("{name} clinches it at round {round} if it {conditions}.")
        return self._about(leader, line, conditions)

    def _about(self, leader: Standing, line: str, conditions: list[str], **more: object) -> str:
        race, name = self.fight.ahead[0], self._name(leader.id)
        line = line.format(name=name, round=race.round, conditions=_all_of(conditions), **more)
        return _("In the sprint: {terms}").format(terms=line) if race.sprint else line

    def _name(self, row_id: int) -> str | None:
        return self._season.shown(self._championship, row_id)

    def _names(self, rows: list[Standing]) -> str:
        return comma_list([str(self._name(row.id)) for row in rows])


def leader_lines(season: StoredSeason) -> list[str]:
    """Both championships in brief."""
    return [
        *StandingsView(season, "drivers").headline(),
        *StandingsView(season, "teams").headline(),
    ]


def points_text(points: float) -> str:
    return ngettext("{count} point", "{count} points", points).format(count=plain(points))


def _all_of(conditions: list[str]) -> str:
    if len(conditions) < 2:
        return "".join(conditions)
    *others, last = conditions
    return _("{first} and {second}").format(first=comma_list(others), second=last)


def _arrow(row: Row) -> str:
    # Not ▲ and ▼: Japanese terminals disagree about their width.
    return f"{row['movement']:+}" if row["movement"] else ""


def _points_with_dropped(row: Row) -> str:
    if not row["dropped"]:
        return plain(row["points"])
    return f"({plain(tidy(row['points'] + row['dropped']))}) {plain(row['points'])}"


def season_summary(season: StoredSeason) -> str:
    return _(
        "Started season {season} with seed {seed}. Drivers: {drivers}, teams: {teams}, "
        "rounds: {rounds}."
    ).format(
        season=season.name,
        seed=season.row.seed,
        drivers=len(season.drivers),
        teams=len(season.teams),
        rounds=len(season.calendar),
    )


def seasons_table(stored: Iterable[StoredSeason]) -> Table:
    rows = [
        {
            "name": season.name,
            "current": season.is_current,
            "played": len(season.played),
            "rounds": len(season.calendar),
            "leader": season.shown("drivers", season.leader),
            "seed": season.row.seed,
            "demo": season.row.is_demo,
        }
        for season in stored
    ]
    columns = [
        Column("current", "", lambda row: "*" if row["current"] else ""),
        Column("name", _("Season")),
        Column("played", _("Rounds"), lambda row: f"{row['played']}/{row['rounds']}"),
        Column("leader", _("Leader")),
        Column("seed", _("Seed")),
    ]
    return Table(columns, rows)


def winners_lines(season: StoredSeason, rounds: Iterable[int]) -> list[str]:
    return [
        _("Round {round}, {circuit}: {winner}").format(
            round=number,
            circuit=season.race_name(number, sprint),
            winner=season.shown("drivers", season.result(number, sprint).winner)
            or _("no finishers"),
        )
        for number in rounds
        for sprint in ((True, False) if number in season.sprinted else (False,))
    ]
