"""A round's grid, result and log as tables."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from fnexx.common.errors import NotFound, Remedy
from fnexx.common.i18n import _, comma_list, ngettext, pgettext
from fnexx.common.table import Column, Row, Table, plain, printable
from fnexx.league.races.causes import UNRECORDED
from fnexx.league.races.log import LoggedRace
from fnexx.league.races.paper import paper_race
from fnexx.league.stored_season import StoredSeason
from fnexx.race.paper import PaperRace, RaceFacts
from fnexx.season.results import Placing, RaceKey, Sanction
from fnexx.season.standings import points_for, scale
from fnexx.views.events import log_rows
from fnexx.views.paper_log import paper_log_rows
from fnexx.views.words import cause_name, laps_text, status_name


def round_title(season: StoredSeason, number: int, sprint: bool = False) -> str:
    held, name = season.round(number), season.race_name(number, sprint)
    title = _("{season}, round {round}: {circuit}").format(
        season=season.name, round=number, circuit=name
    )
    details = [season.shown("circuits", held.circuit_id) if held.name else None, held.date]
    if not any(details):
        return title
    return _("{title} ({details})").format(
        title=title, details=comma_list([*filter(None, details)])
    )


def result_heading(sprint: bool) -> str:
    """Japanese calls a Grand Prix's result the final's, which a sprint's is not."""
    return _("Sprint result") if sprint else _("Result")


def race_heading(race: RaceKey) -> int | str:
    """Over a narrow column."""
    return f"{race.round}S" if race.sprint else race.round


def grid_table(season: StoredSeason, race: LoggedRace) -> Table:
    if not race.grid:
        raise NotFound(_("Qualifying is not over."), Remedy("finish-qualifying"))
    return _grid_table(season, race.row.round, race)


def qualifying_table(season: StoredSeason, number: int) -> Table:
    """From the round's log or its sheet. Of a bare result, the grid."""
    if number in season.played and not season.race(number):
        bare = paper_race(RaceFacts(), {}, season.classifications[number])
        if (paper := season.paper(number) or bare).grid:
            return _grid_table(season, number, paper)
    return grid_table(season, season.logged(number))


def _grid_table(season: StoredSeason, number: int, race: LoggedRace | PaperRace) -> Table:
    drivers, teams = race.ids("drivers"), race.ids("teams")
    rows = [
        {
            "position": line.position,
            "driver": season.shown("drivers", drivers[line.car]),
            "team": season.shown("teams", teams[line.car]),
            "attempts": list(line.attempts),
            "best": line.best,
            "qualified": race.qualified(line),
        }
        for line in race.grid
    ]

    def attempts(row: Row) -> str:
        """Paper may merely lack a car's totals."""
        went_out_early = isinstance(race, LoggedRace) or row["best"] is not None
        return plain(row["attempts"] or _("Pre-qualifying") * went_out_early)

    columns = [
        Column("position", _("Pos"), lambda row: plain(row["position"]) or _no_slot(row)),
        Column("driver", _("Driver")),
        Column("team", _("Team")),
    ]
    if any(line.attempts for line in race.grid):
        columns += [
            Column("attempts", _("Attempts"), attempts),
            Column("best", _("Last part") if race.knockout else _("Best")),
        ]
    return Table(columns, rows, round_title(season, number))


def _no_slot(row: Row) -> str:
    return "-" if row["qualified"] else "DNQ"


def result_table(season: StoredSeason, number: int, sprint: bool = False) -> Table:
    result, system = season.result(number, sprint), scale(season.rules.points, sprint)
    rows = [
        {
            "position": line.position,
            "driver": season.shown("drivers", line.driver_id),
            "team": season.shown("teams", line.team_id),
            "status": line.status,
            "grid": line.grid,
            "points": points_for(line, system, result.factor),
            "round": number,
            "circuit": season.circuit_name(number),
            "fastest_lap": line.fastest_lap,
            "laps_down": line.laps_down,
            "note": remark(line),
            "session": "sprint" if sprint else "race",
            "pole": line.on_pole and not sprint,
            "cause": cause_name(line.cause) if line.cause and line.status != "finished" else None,
        }
        for line in result.placings
    ]
    columns = [
        Column("position", _("Pos"), lambda row: plain(row["position"]) or "-"),
        Column("driver", _("Driver")),
        Column("team", _("Team")),
        Column("grid", _("Grid")),
        Column("points", _("Pts"), lambda row: plain(row["points"] or None)),
        Column("note", _("Note")),
    ]
    return Table(columns, rows, round_title(season, number, sprint))


def remark(line: Placing) -> str:
    """What the position alone does not say: a retirement, laps down, the fastest lap."""
    notes = []
    if line.retired_on is not None and line.status == "retired":
        why = cause_name(line.cause) if line.cause else status_name(line.status)
        notes.append(_("{cause}, turn {turn}").format(cause=why, turn=line.retired_on))
    elif (line.status, line.cause) == ("nc", UNRECORDED):
        notes.append(cause_name(UNRECORDED))
    elif line.status != "finished":
        note = status_name(line.status)
        if line.cause and line.retired_on is None:  # it was imported
            note = _("{title} ({details})").format(title=note, details=cause_name(line.cause))
        notes.append(note)
    if line.laps_down:
        notes.append(laps_text(line.laps_down))
    if line.pole:
        notes.append(_("pole position"))
    if line.fastest_lap:
        notes.append(_("fastest lap"))
    return pgettext("between a result's notes", "; ").join(notes)


def result_notes(season: StoredSeason, number: int, sprint: bool = False) -> list[str]:
    """Whatever makes the round score unlike an ordinary one."""
    result = season.result(number, sprint)
    notes = [sanction_sentence(season, sanction) for sanction in result.sanctions]
    if result.factor == 0:
        notes.append(_("This race is outside the championship."))
    elif result.factor != 1:
        notes.append(_("Points in this round count ×{factor}.").format(factor=plain(result.factor)))
    return notes


def sanction_sentence(season: StoredSeason, sanction: Sanction) -> str:
    amount = sanction.amount
    sentence = {
        "disqualify": _("{name} is disqualified: {reason}"),
        "demote": ngettext(
            "{name} drops {amount} place: {reason}",
            "{name} drops {amount} places: {reason}",
            amount,
        ),
        "deduct": ngettext(
            "{name} loses {amount} point: {reason}",
            "{name} loses {amount} points: {reason}",
            amount,
        ),
        "award": ngettext(
            "{name} is awarded {amount} point: {reason}",
            "{name} is awarded {amount} points: {reason}",
            amount,
        ),
    }[sanction.action]
    return sentence.format(
        name=_accused(season, sanction), amount=plain(amount), reason=sanction.reason
    )


def sanction_log_rows(
    season: StoredSeason, sanctions: Sequence[Sanction], turn: int | None
) -> list[Row]:
    return [
        {
            "turn": turn,
            "kind": "sanction",
            "text": sanction_sentence(season, sanction),
            "driver" if sanction.driver_id else "team": _accused(season, sanction),
            "action": sanction.action,
            "reason": sanction.reason,
        }
        for sanction in sanctions
    ]


def _accused(season: StoredSeason, sanction: Sanction) -> str | None:
    return season.shown("drivers", sanction.driver_id) or season.shown("teams", sanction.team_id)


def log_table(season: StoredSeason, key: RaceKey, driver_id: int | None = None) -> Table:
    """Of a paper race, whatever its sheet said."""
    race = season.paper(*key) or season.logged(*key)
    entered = race.ids("drivers")
    if driver_id is not None and driver_id not in entered:
        cause = _("{name} did not take part in round {round}.")
        raise NotFound(cause.format(name=season.shown("drivers", driver_id), round=key.round))
    car = None if driver_id is None else entered.index(driver_id)
    names, teams = (
        [season.shown(kind, it) or "" for it in race.ids(kind)] for kind in ("drivers", "teams")
    )
    if isinstance(race, PaperRace):
        rows, last_turn = paper_log_rows(race, names, teams, car), None
    else:
        rows = [*log_rows(race.events, race.setup, names, teams, car)]
        last_turn = race.events[-1].turn if race.events else 0
    result = season.scored.get(key)
    sanctions = result.sanctions if result else ()
    concerning = [s for s in sanctions if driver_id in (None, s.driver_id)]
    return Table(
        [Column("turn", _("Turn")), Column("text", _("Event"))],
        [*rows, *sanction_log_rows(season, concerning, last_turn)],
        round_title(season, *key),
    )


def turn_heading(turn: int | None) -> str:
    if turn is None:
        return _("The race as a whole")
    return _("Turn {turn}").format(turn=turn) if turn else _("Qualifying")


def log_lines(table: Table) -> Iterator[str]:
    """Under a heading a turn: sentences this long read badly in a column."""
    yield table.title
    for turn, rows in groupby(table.rows, key=lambda row: row["turn"]):
        yield "\n" + turn_heading(turn)
        yield from (f"  {printable(row['text'])}" for row in rows)
