"""Deciding what a table holds, from its headings first and its title or contents second."""

import re
from dataclasses import replace

from fnexx.common.cells import as_shown, as_text
from fnexx.common.errors import Remedy
from fnexx.common.i18n import _, comma_list
from fnexx.common.names import exact_key
from fnexx.importing.clues import Clues
from fnexx.importing.mapping import STANDINGS
from fnexx.importing.recognisers.layout.headers import KIND, NAMING
from fnexx.importing.recognisers.layout.surroundings import Surroundings
from fnexx.importing.recognisers.plans.circuits import calendar_plan, circuit_plan
from fnexx.importing.recognisers.plans.plan import Plan, Unclear, column, is_seat
from fnexx.importing.recognisers.plans.result_grids import (
    grid_plan,
    grid_rounds,
    names_by_position,
    names_by_round,
)
from fnexx.importing.recognisers.plans.result_notes import fact_rows, second_header
from fnexx.importing.recognisers.plans.results import is_qualifying, race_continued, results_plan
from fnexx.importing.recognisers.plans.roster import (
    could_hold,
    mixed_plan,
    named_plan,
    unnamed_cars,
)
from fnexx.importing.recognisers.plans.tyres import tyre_plan
from fnexx.importing.table import Table
from fnexx.importing.vocabulary import COMPOUNDS, KIND_OF, RATINGS, TYRE_FIGURES
from fnexx.league.roster import fields
from fnexx.league.roster.fields import ROSTER_KINDS
from fnexx.league.roster.values import mostly_fit

_NAMED_KINDS = ("drivers", "teams", "chassis", "engines", "circuits")
_MOST_LISTED = 8
_CAREER = re.compile(r"(?i)career|birth|born|debut|championships|titles|\bage\b|通算|生年|年齢")


def plan_for(table: Table, around: Surroundings, clues: Clues) -> Plan:
    """Raises `Unclear` rather than guess."""
    if KIND in table.words:
        return mixed_plan(table, around)
    could_be_grid = clues.kind == "results" or not (clues.kind or table.words & {*RATINGS})
    is_placed = any(heading.mapped for heading in table.every("position"))
    if (
        could_be_grid
        and not (is_placed and table.is_told)
        and (plan := _as_grid(table, around, clues))
    ):
        return plan
    if clues.kind in ("", "results") and race_continued(table, around, clues):
        return results_plan(table, around, clues)
    match kind := clues.kind or _kind_of(table, around.topic(table), clues):
        case "results" if not clues.kind and is_qualifying(table, around):
            raise Unclear(_("it looks like qualifying."), Remedy("read-as-results"))
        case "results":
            return results_plan(table, around, clues)
        case "standings":
            return _standings_plan(table)
        case "calendar":
            return calendar_plan(table, around, clues)
        case "tyres":
            return tyre_plan(table, around)
        case "circuits":
            plan = circuit_plan(table, around, clues)
        case _:
            plan = named_plan(table, ROSTER_KINDS[kind], around)
    if len(plan.mapping.fields) == 1 and not clues.kind and not _is_bare_list(table):
        raise Unclear(_("only its names are recognised."), Remedy("map-header"))
    return plan


def _as_grid(table: Table, around: Surroundings, clues: Clues) -> Plan | None:
    key = table.first("driver", "name", "family_name", "position")
    facts = {}
    if key and "round" not in table.words:
        facts = fact_rows(table, key) | second_header(table, key)
    entries = replace(table, body=[row for row in table.body if row not in facts])
    if plan := _grid_of(entries, around, clues):
        plan.table, plan.mapping.skip = table, facts
        plan.mapping.lines = range(table.row + 1, max(table.body, default=table.row) + 1)
    return plan


def _grid_of(table: Table, around: Surroundings, clues: Clues) -> Plan | None:
    if table.first("driver", "name", "family_name") and "round" not in table.words:
        rounds = grid_rounds(table, around, clues)
        if len(rounds) > 1 or (rounds and not table.words & {"position", "status"}):
            return grid_plan(table, rounds, around, clues)
    if not clues.kind and is_qualifying(table, around):
        return None
    return names_by_round(table, around, clues) or names_by_position(table, clues)


def _standings_plan(table: Table) -> Plan:
    key = table.first("driver", "name", "family_name", "team") or table.headings[0]
    plan, points = Plan(table, key), table.first("points")
    part = plan.add(
        STANDINGS, True, None, **{"team" if key.word == "team" else "driver": plan.name()}
    )
    part.sources |= {"points": column(points)} if points else {}
    return plan


def _is_bare_list(table: Table) -> bool:
    return all(h.word in (*KIND_OF, "name", "number", "id", "skip") for h in table.headings)


def _kind_of(table: Table, topic: str, clues: Clues) -> str:
    words = table.words
    rated = bool(words.intersection(RATINGS))
    if words.intersection(TYRE_FIGURES) or words.intersection(COMPOUNDS) - {"wet", "rain"}:
        return "tyres"
    placed = (not rated or {"round", "position"} <= words) and _has_finishers(table)
    if placed and ("round" in words or topic != "standings" or clues.round):
        return "results"
    if {"round", "position"} <= words and not words.intersection(NAMING) - {"race", "circuit"}:
        return "results"  # whose drivers are under a header that we do not know
    is_roster = topic != "standings" and _has_careers(table, topic, clues)
    scored = "points" in words and not (
        rated or is_roster or words & {"circuit", "chassis", "engine"}
    )
    if placed or scored:
        return "standings"
    race, driver = table.first("circuit", "race"), table.first("driver")
    if (
        race
        and driver
        and not rated
        and 2 * len({*table.sample(race)}) <= len(table.sample(driver))
    ):
        return "results"  # whose positions are under a header that we do not know
    if words & {"circuit", "race"} and not (rated and "driver" in words):
        in_order = words & {"round", "date"} or {"number", "race"} <= words or topic == "calendar"
        return "calendar" if in_order else "circuits"
    if "driver" in words or "family_name" in words:
        return "teams" if _has_several_seats(table) else "drivers"
    if "name" in words:
        return "calendar" if "round" in words else _kind_of_names(table, topic, clues)
    if rated and topic in ("chassis", "engines") and len(words.intersection(KIND_OF)) < 2:
        return topic
    if "maker" in words and not words.intersection(KIND_OF):
        return _kind_of_names(table, topic, clues)
    groups = {heading.group for heading in table.headings} | words
    if rated and not groups & {"chassis", "engine"}:
        raise _unnamed(["chassis", "engines"])
    if "team" in words:
        return "teams"
    if {"chassis", "engine"} <= words:
        raise unnamed_cars()
    return next((KIND_OF[word] for word in KIND_OF if word in words), "circuits")


def _has_careers(table: Table, topic: str, clues: Clues) -> bool:
    """Whether points with no positions beside them are a roster's, and not a championship's."""
    is_personal = table.words & {"number", "nationality", "country", "role"}
    is_lifelong = any(_CAREER.search(heading.text) for heading in table.headings)
    is_alone = topic == "drivers" and clues.sheet_count == 1 and "team" in table.words
    return bool(is_personal) or is_lifelong or is_alone


def _has_several_seats(table: Table) -> bool:
    """Whether a team's line has more than one column of drivers."""
    if not (team := table.first("team")):
        return False
    teams = table.sample(team)
    is_each_once = len(set(teams)) == len(teams) >= len(table.body) - len(table.lone_cells())
    is_plain = is_each_once and not table.words.intersection(RATINGS)
    return sum(h.word == "driver" or (is_plain and is_seat(table, h)) for h in table.headings) > 1


def _has_finishers(table: Table) -> bool:
    words = table.words
    status = table.first("status")
    ended = status and mostly_fit(fields.RESULTS.field("status"), table.sample(status))
    placed = (
        words & {"position", "result"}
        or {"sprint", "round", "driver"} <= words
        or {"grid", "race"} <= words
    )
    return bool(words & {"driver", "name", "family_name"} and (placed or ended))


def _kind_of_names(table: Table, topic: str, clues: Clues) -> str:
    """For a table whose first heading is just Name."""
    details = table.words - {"name", "maker", "age", "contract"}  # any list of people has those
    fit = {k: sum(could_hold(ROSTER_KINDS[k], word) for word in details) for k in _NAMED_KINDS}
    if "team" in details and topic not in ("chassis", "engines") and "name" in table.words:
        return "drivers"
    best = max(fit.values())
    if topic in fit and 2 * fit[topic] >= best and (topic != "teams" or fit[topic] == best):
        return topic
    likely = [kind for kind in fit if fit[kind] == best]
    key = table.first("name", "maker")
    names = {exact_key(as_text(cell)) for cell in table.sample(key)} if key else set()
    known = [kind for kind in likely if 2 * len(names & clues.names.get(kind, set())) >= len(names)]
    for kinds in (likely, known):
        if len(kinds) == 1:
            return kinds[0]
    raise _unnamed(likely)


def _unnamed(kinds: list[str]) -> Unclear:
    return Unclear(_("nothing says what its names are."), Remedy("choose-kind", kinds=kinds))


def keep_one_season(plan: Plan, season: str) -> None:
    """A table that runs over several years gives only the lines of the season being played."""
    table, heading = plan.table, plan.table.first("season")
    if heading is None or not _could_span_seasons(table, plan):
        return
    rows: dict[str, list[int]] = {}
    year = ""
    for row in table.body:
        cell = table.view.shown(row, heading.column).raw
        if cell is not None and len(table.cells(row)) > 1:
            year = _bare(as_text(cell))
        rows.setdefault(year, []).append(row)
    years = [year for year in rows if year]
    if len(years) < 2:
        return
    if not (ours := [year for year in years if exact_key(year) == exact_key(_bare(season))]):
        message = _("it holds several seasons: {seasons}. It needs a season named after one.")
        listed = comma_list([as_shown(year) for year in years[:_MOST_LISTED]])
        remedy = Remedy(
            "start-year", year=as_shown(years[0]), column=table.view.reference(heading.column)
        )
        raise Unclear(message.format(seasons=listed), remedy)
    others = (row for year in years if year not in ours for row in rows[year])
    plan.mapping.skip |= dict.fromkeys(others, _("of another season"))
    plan.mapping.notes.append(_("only the lines of season {season} are read").format(season=season))


def _bare(year: str) -> str:
    return year.strip().removesuffix("年").removesuffix("年度")


def _could_span_seasons(table: Table, plan: Plan) -> bool:
    """Beside names that each appear once, a year is only a fact: when a chassis was built."""
    names = table.sample(plan.key)
    has_rounds = any(part.kind in (fields.RESULTS, fields.CALENDAR) for part in plan.mapping.parts)
    return has_rounds or len(set(names)) < len(names)
