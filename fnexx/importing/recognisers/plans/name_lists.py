"""Cells that list several names: a team's drivers, an engine's teams, a race's retirements."""

import re

from fnexx.common.cells import as_shown, as_text
from fnexx.common.i18n import _
from fnexx.importing.recognisers.layout.headings import Heading
from fnexx.importing.recognisers.layout.tables import FoundTable
from fnexx.importing.recognisers.layout.view import Located
from fnexx.importing.recognisers.plans.plan import Line, Part, TablePlan
from fnexx.league.roster import fields
from fnexx.league.roster.value_words import SEVERAL_PEOPLE, is_vacant
from fnexx.league.roster.values import is_blank

# These also stand inside one name: "Lee, Ann", or a name with its kana beneath.
_ANY_BREAK = re.compile(rf"{SEVERAL_PEOPLE.pattern}|[,，\n]")
# Smith & Sons and MP4/4 are single names.
_SEVERAL_TEAMS = re.compile(r"[,，、]|\s/\s|／")
_SHARED_BY_A_TEAM = {"name", "team", "role"}


def find_lists(table: FoundTable, plan: TablePlan) -> None:
    """In a table with a line for each team, or for each part that teams share."""
    if not (team := table.first("team")) or "family_name" in table.words:
        return
    drivers = [part for part in plan.parts if part.kind is fields.DRIVERS]
    for part in drivers:
        heading = part.headings["name"]
        # A rating or a number would belong to just one of the names.
        if part.sources.keys() <= _SHARED_BY_A_TEAM and _is_each_once(table, team, heading):
            is_plural = _is_plural(table, heading, is_sole=len(drivers) == 1)
            read_as_list(plan, part, heading, _ANY_BREAK if is_plural else SEVERAL_PEOPLE)
    suppliers = [h for h in table.headings if h.word in ("chassis", "engine", "tyre_maker")]
    if not drivers and len(suppliers) == 1 and _is_each_once(table, suppliers[0], team):
        for part in (part for part in plan.parts if part.kind is fields.TEAMS):
            read_as_list(plan, part, team, _SEVERAL_TEAMS)


def _is_each_once(table: FoundTable, owner: Heading, names: Heading) -> bool:
    return len(set(table.sample(owner))) >= len(table.sample(names))


def _is_plural(table: FoundTable, heading: Heading, is_sole: bool) -> bool:
    """Japanese marks no plural, and full names on both sides of a comma need none."""
    pieces = (p for cell in table.sample(heading) for p in _ANY_BREAK.split(as_text(cell)))
    implied = not heading.text.isascii() or all(" " in piece.strip() for piece in pieces)
    return heading.text.strip().lower().endswith("s") or (is_sole and implied)


def read_as_list(
    plan: TablePlan, part: Part, heading: Heading, separator: re.Pattern[str] = _ANY_BREAK
) -> None:
    def lines(line: Line) -> list[Line]:
        raw, place = line[heading.column]
        names = [name for name in separator.split(as_text(raw)) if not is_blank(name)]
        if len(names) < 2 or is_vacant(as_text(raw)):
            return [line]
        note = _('a cell under "{heading}" that lists several names gives each of them')
        plan.assumed.append(note.format(heading=as_shown(heading.text)))
        return [
            line | {heading.column: Located(name, place)} for name in names if not is_vacant(name)
        ]

    part.lines = lines
    plan.lists.add(heading.column)
