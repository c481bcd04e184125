"""Bringing in races that were played elsewhere. A race in the file replaces the whole race."""

from collections import defaultdict
from collections.abc import Container, Sequence
from typing import Any

from fnexx.common import limits
from fnexx.common.errors import Invalid
from fnexx.common.i18n import _
from fnexx.common.names import exact_key, local_name
from fnexx.league.imports.batch import Item, Remark, RoundChange
from fnexx.league.imports.disqualified import as_flagged, reason_for, struck_out
from fnexx.league.imports.paper import SheetImport, changed_topics, fitted
from fnexx.league.imports.result_report import ResultReport
from fnexx.league.imports.roster import RosterImport
from fnexx.league.imports.typed_race import TypedRace
from fnexx.league.races.causes import UNRECORDED, stored_cause
from fnexx.league.races.paper import by_driver, paper_race, read_paper, store_paper
from fnexx.league.races.sanctions import store_sanction
from fnexx.league.races.storing import erase_race, store_result
from fnexx.league.roster import fields
from fnexx.league.roster.editor import Edit
from fnexx.league.roster.fields import Value
from fnexx.race.outcome import Status
from fnexx.race.paper import PaperRace
from fnexx.season.results import Placing, RaceKey, Sanction, after_sanctions
from fnexx.store.tables import PAPER_TABLES, Result

_ORDER: tuple[Status, ...] = ("finished", "nc", "retired", "dsq", "dns", "dnq")
_HALF = 0.5


class ResultImport:
    def __init__(self, roster: RosterImport) -> None:
        self.roster, self.from_race_sheet = roster, roster.outcome.batch.from_race_sheet
        self.editor, self.season, self.outcome = roster.editor, roster.season, roster.outcome
        self.report = ResultReport(self.season, self.outcome)
        # Read once, before any writing: asking the season again for each round would be quadratic.
        self._flagged, self._ruled = self.season.flagged, self.season.scored
        self._phases = {
            RaceKey(number, sprint): phase
            for sprint in (False, True)
            for number, phase in self.season.phases_of(sprint).items()
        }
        self._rows: dict[tuple[str, Value], Any] = {}
        self._last_teams: dict[int, int] = {}
        self.logs_replaced: list[int] = []

    def apply(self, items: list[Item]) -> None:
        races: defaultdict[RaceKey, list[Item]] = defaultdict(list)
        for item in items:
            races[item.race].append(item)
        for race in sorted(races, key=lambda race: (race.round, not race.sprint)):
            if race in self.outcome.batch.typed_races or any(
                line.values.get("position") or line.values.get("status") for line in races[race]
            ):
                self._apply_race(race, races[race])
            else:
                message = _("Round {round} has no positions yet, and is left as it is.")
                self.outcome.warn(message, round=race.round)
        for driver_id, team_id in self._last_teams.items():
            driver = self.season.drivers[driver_id]
            driver.team_id = driver.team_id or team_id
        self.season.refresh()
        self.report.warn_of_missed_sprints()
        self.report.warn_of_retired_winners(items)
        self._warn_of_unfinished_sheets(races)

    def _apply_race(self, race: RaceKey, lines: list[Item]) -> None:
        number = race.round
        if len(lines) > limits.ENTRIES:
            message = _("round {round} has more than the limit of {limit} entries")
            self._problem(lines[-1], "driver", message, round=number, limit=limits.ENTRIES)
            return
        earlier = {placing.driver_id: placing for placing in self._flagged.get(race, ())}
        typed = self.outcome.batch.typed_races.get(race, TypedRace())
        sheet = SheetImport(typed, lines, self._driver)
        sheet.complete_lines(earlier)
        # A sheet is the race as it was run. Any other file is the classification as it stands.
        struck = struck_out(lines) if self.from_race_sheet else []
        lines = [as_flagged(it, sheet.has_retired(it)) if it in struck else it for it in lines]
        self._check_repeats(number, lines)
        placings = _with_pole(lines, [self._placing(line, earlier) for line in lines])
        placings.sort(key=_finishing_order)
        ruled = self._ruled[race].placings if race in self._ruled else ()
        same = _facts(placings) in (_facts([*earlier.values()]), _facts([*ruled]))
        self.outcome.warnings += [Remark(*it) for it in typed.doubts]
        if same and self.from_race_sheet:
            self._warn_of_standing_disqualifications(lines, struck, ruled)
        if same and race in self._phases:
            self._keep_log(race, lines, sheet)
            self.report.warn_of_new_winner(race, ruled, self._disqualify(race, struck, ruled))
            return
        if same:
            placings = _with_causes([*earlier.values()], placings)
        old = paper = self._stored_paper(race)
        if typed.has_facts:
            placings = sorted(sheet.with_retirements(placings), key=_latest_out_first)
            is_knockout = self.season.rules.qualifying.format == "knockout"
            typed.facts.knockout = old.knockout if old else is_knockout
            paper = sheet.paper(placings)
            self.outcome.warnings += [Remark(*it) for it in sheet.grid_doubts(paper)]
        elif old:
            paper = fitted(old.facts, by_driver(old), placings)
        self.roster.problems += sheet.problems
        taken = changed_topics(old, paper)
        is_unchanged = same and placings == [*earlier.values()] and not taken
        if not same and (earlier or race in self._phases):
            self._erase(race, keeps_qualifying=typed.has_facts)
        self._set_calendar(race, lines, was_run=bool(earlier))
        if is_unchanged:
            self.outcome.rounds.append(RoundChange(number, "unchanged"))
        elif not self.roster.problems:
            if same:
                erase_race(self.season, *race, tables=(Result, *PAPER_TABLES))
            else:
                self.report.warn_of_holes(number, lines, placings)
            self._store(race, placings, paper)
            self.outcome.rounds.append(
                self.report.change(race, earlier, placings)._replace(taken=taken)
            )
        if not self.roster.problems:
            standing = self._disqualify(race, struck, ruled if same else placings)
            self.report.warn_of_new_winner(race, ruled, standing)

    def _disqualify(
        self, race: RaceKey, struck: list[Item], placings: Sequence[Placing]
    ) -> Sequence[Placing]:
        """Amends the change that was last told. Returns the result as it then stands."""
        before = {placing.driver_id: placing for placing in placings}
        for line in struck:
            if before[driver_id := self._driver(line).id].status == "dsq":
                continue
            sanction = Sanction("disqualify", driver_id, None, 0, reason_for(line))
            store_sanction(self.season, race, sanction)
            placings = after_sanctions(placings, [sanction])
            message = _("{name} is disqualified after the flag, so those behind move up.")
            message = message.format(name=line.values["driver"])
            self.outcome.warnings.append(Remark(message, line.place("status")))
        if [*placings] != [*before.values()]:
            told, old = self.outcome.rounds.pop(), self._ruled.get(race)
            earlier = {it.driver_id: it for it in old.placings} if old else {}
            change = self.report.change(race, earlier, [*placings])
            self.outcome.rounds.append(change._replace(taken=told.taken))
        return placings

    def _warn_of_standing_disqualifications(
        self, lines: list[Item], struck: list[Item], ruled: Sequence[Placing]
    ) -> None:
        out = {it.driver_id for it in ruled if it.status == "dsq"}
        out -= {self._driver(line).id for line in struck}
        for line in lines:
            if self._driver(line).id in out and line.values.get("status") != "dsq":
                message = _("{name} stays disqualified until that penalty is lifted.")
                self.outcome.warn(message, name=line.values["driver"])

    def _stored_paper(self, race: RaceKey) -> PaperRace | None:
        if race not in self._flagged:
            return None
        stored = read_paper(self.season.session, self.season.row.id, race)
        return paper_race(*stored, self._flagged[race]) if stored else None

    def _store(self, race: RaceKey, placings: list[Placing], paper: PaperRace | None) -> None:
        season = self.season
        store_result(season, race.round, placings, race.sprint)
        if paper:
            store_paper(season.session, season.row.id, race, paper.facts, by_driver(paper))

    def _keep_log(self, race: RaceKey, lines: list[Item], sheet: SheetImport) -> None:
        self._set_calendar(race, lines, was_run=True)
        self.outcome.rounds.append(RoundChange(race.round, "unchanged"))
        if sheet.problems or (sheet.cars and sheet.differs_from(self.season.logged(*race))):
            message = _(
                "Round {round} was run here and keeps its log, so what was added to its sheet"
                " is not taken."
            )
            self.outcome.warn(message, round=race.round)

    def _warn_of_unfinished_sheets(self, taken: Container[RaceKey]) -> None:
        for race, typed in self.outcome.batch.typed_races.items():
            if typed.has_facts and race not in taken and race not in self._phases:
                message = _(
                    "Round {round}, {race}, has no result yet, so the rest of its pages are not"
                    " taken either."
                )
                name = self.season.race_name(*race) if race.round in self.season.calendar else "?"
                self.outcome.warn(message, round=race.round, race=name)

    def _row(self, kind: str, name: Value) -> Any:
        if (kind, name) not in self._rows:
            self._rows[kind, name] = self.roster.find_or_add(kind, str(name))
        return self._rows[kind, name]

    def _driver(self, line: Item) -> Any:
        """By id only if the name is unknown: the driver was renamed after the sheet was made."""
        name = line.values["driver"]
        if line.identity in self.season.drivers and not self.editor.named("drivers", str(name)):
            return self.season.drivers[line.identity]
        return self._row("drivers", name)

    def _placing(self, line: Item, earlier: dict[int, Placing]) -> Placing:
        """A column that the file lacks keeps what the round had."""
        values: dict[str, Any] = line.values
        driver = self._driver(line)
        before = earlier.get(driver.id) or Placing(driver.id, driver.team_id, None, "nc")
        team_id = self._team_id(line, before)
        if team_id:
            self._last_teams[driver.id] = team_id
        position = values.get("position")
        unmoved = "status" not in values and position == before.position
        status = values.get("status") or (
            before.status if unmoved else "finished" if position else "nc"
        )
        if status not in ("finished", "retired"):
            position = None
        placing = Placing(
            driver.id,
            team_id,
            position,
            status,
            values.get("grid", before.grid),
            bool(values.get("fastest_lap", before.fastest_lap)),
        )
        if placing[:6] == before[:6]:
            placing = before
        elif status == before.status and line.race not in self._phases:
            placing = Placing._make(placing[:6] + before[6:])
        else:
            placing = placing._replace(pole=before.pole)
        if self.from_race_sheet and status == "nc" and not values.get("status"):
            return placing._replace(cause=UNRECORDED)
        if self.from_race_sheet and status == "finished" and values.get("cause"):
            message = _(
                "{name} finishes, so this cause is not taken. For a retirement, give the status"
                " too. Anything else goes under Notes."
            )
            remark = Remark(message.format(name=values["driver"]), line.place("cause"))
            self.outcome.warnings.append(remark)
        if "cause" not in values or status == "finished":
            return placing
        if (cause := stored_cause(values["cause"])) == stored_cause(placing.cause):
            return placing
        return placing._replace(cause=cause if self.from_race_sheet else values["cause"])

    def _team_id(self, line: Item, before: Placing) -> int | None:
        name = line.values.get("team")
        renamed = name and self.from_race_sheet and not self.editor.named("teams", str(name))
        return int(self._row("teams", name).id) if name and not renamed else before.team_id

    def _check_repeats(self, number: int, lines: list[Item]) -> None:
        positions: dict[Value, Item] = {}
        drivers: dict[int, Item] = {}
        poles = [line for line in lines if line.values.get("pole")]
        for line in poles[1:]:
            message = _("pole in round {round} is also given at {place}")
            self._problem(line, "pole", message, round=number, place=poles[0].place("pole"))
        for line in lines:
            position = line.values.get("position")
            scores = position and line.values.get("status") in (None, "finished", "retired")
            if scores and (first := positions.setdefault(position, line)) is not line:
                message = _("position {position} of round {round} is also given at {place}")
                details = {"position": position, "place": first.place("position")}
                self._problem(line, "position", message, round=number, **details)
            # Under two spellings, such as a name and its Japanese.
            if (first := drivers.setdefault(self._driver(line).id, line)) is not line:
                message = _("it is a duplicate of {place}")
                self._problem(line, "driver", message, place=first.place("driver"))

    def _erase(self, race: RaceKey, keeps_qualifying: bool = False) -> None:
        number, phase, sprint = race.round, self._phases.pop(race, None), RaceKey(race.round, True)
        # A race sheet printed after qualifying is meant to come back as that round's result.
        if self.from_race_sheet and phase == "grid":
            message = _("Round {round} keeps its grid, but not the log of its qualifying.")
            if keeps_qualifying:
                message = _(
                    "Round {round} keeps its qualifying totals, but not the log of the dice."
                )
            self.outcome.warn(message, round=number)
        elif phase and number not in self.logs_replaced:
            self.logs_replaced.append(number)
        if race in self._ruled and self._ruled[race].sanctions:
            message = _("Round {round} had penalties, which are removed with its old result.")
            self.outcome.warn(message, round=number)
        erase_race(self.season, *race)
        if self._phases.get(sprint, "finished") != "finished":  # its round is now over
            self._erase(sprint)

    def _set_calendar(self, race: RaceKey, lines: list[Item], was_run: bool) -> None:
        number = race.round
        key = {"round": number}
        held = self.season.calendar.get(number) or self.editor.create(fields.CALENDAR, key)
        edits = []
        circuit, line = self._circuit(number, lines)
        if circuit and circuit.id != held.circuit_id:
            old = self.season.shown("circuits", held.circuit_id)
            if any(logged.round == number for logged in self._phases):
                message = _("round {round} was run here, at {circuit}")
                self._problem(line, "circuit", message, round=number, circuit=old)
            held.circuit_id = circuit.id
            if old or was_run:
                edits.append(Edit(fields.CALENDAR.field("circuit"), old, local_name(circuit)))
        halves = [line.values["half_points"] for line in lines if "half_points" in line.values]
        if race.sprint and not held.sprint:
            held.sprint = True
            edits.append(Edit(fields.CALENDAR.field("sprint"), False, True))
        if not race.sprint and (
            any(halves) or (halves and was_run and held.points_factor == _HALF)
        ):
            factor = {"points_factor": _HALF if any(halves) else 1.0}
            edits += self.editor.update(fields.CALENDAR, held, factor)
        if edits:
            self.outcome.kinds["calendar"].changed.setdefault(str(number), []).extend(edits)

    def _circuit(self, number: int, lines: list[Item]) -> tuple[Any, Item]:
        """The one circuit that a round's lines name, or None, and the first line that names it."""
        first, naming, name = None, lines[0], self.season.calendar[number].name
        # `results` prints a question mark for a round that has no circuit.
        for line in (line for line in lines if line.values.get("circuit") not in (None, "?")):
            if name and exact_key(str(line.values["circuit"])) == exact_key(name):
                continue  # the round's own name, which is no circuit's
            circuit = self._row("circuits", line.values["circuit"])
            if first is None:
                first, naming = circuit, line
            elif circuit is not first:
                message = _("round {round} has another circuit at {place}")
                self._problem(line, "circuit", message, round=number, place=naming.place("circuit"))
                break
        return first, naming

    def _problem(self, line: Item, field: str, message: str, **details: object) -> None:
        problem = Invalid(message.format(**details), field=field, cell=line.place(field))
        self.roster.problems.append(problem)


def _with_pole(lines: list[Item], placings: list[Placing]) -> list[Placing]:
    """Where the file names who took pole, nobody else did. Where it names nobody, slot 1 did."""
    if not any("pole" in line.values for line in lines):
        return placings
    said = [bool(line.values.get("pole")) for line in lines]
    return [
        placing._replace(pole=pole if any(said) and pole != (placing.grid == 1) else None)
        for placing, pole in zip(placings, said, strict=True)
    ]


def _with_causes(flagged: list[Placing], told: list[Placing]) -> list[Placing]:
    """`told` may be the result after its penalties, in which a line's status differs."""
    causes = {(line.driver_id, line.status): line.cause for line in told}
    return [it._replace(cause=causes.get((it.driver_id, it.status), it.cause)) for it in flagged]


def _finishing_order(placing: Placing) -> tuple[bool, int]:
    return placing.position is None, placing.position or _ORDER.index(placing.status)


def _latest_out_first(placing: Placing) -> tuple[bool, int, int]:
    return *_finishing_order(placing), -(placing.retired_on or 0)


def _facts(placings: list[Placing]) -> set[tuple[object, ...]]:
    """What a table can say about a race, in whatever order it says it."""
    return {(*placing[:6], placing.on_pole) for placing in placings}
