"""A table that runs over several years gives only the lines of the season being played."""

from fnexx.common.i18n import _, comma_list
from fnexx.common.names import exact_key, quoted
from fnexx.importing.recognisers.layout.tables import Table
from fnexx.importing.recognisers.plans.plan import TablePlan, Unclear
from fnexx.league.roster import fields
from fnexx.league.roster.values import as_shown, as_text

_MOST_LISTED = 8


def keep_one_season(table: Table, plan: TablePlan, season: str) -> None:
    heading = table.first("season")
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
        message = _(
            "it holds several seasons: {seasons}. Import it into a season that is named after"
            " one of them (`fnexx season new {first} --empty`), or add --map {column}=skip"
        )
        listed = comma_list([as_shown(year) for year in years[:_MOST_LISTED]])
        first, column = quoted(as_shown(years[0])), table.reference(heading)
        raise Unclear(message.format(seasons=listed, first=first, column=column))
    table.body = sorted(row for year in ("", *ours) for row in rows.get(year, ()))
    plan.fields[heading.column] = fields.DRIVERS.field("name")
    plan.assumed.append(_("only the lines of season {season} are read").format(season=season))


def _bare(year: str) -> str:
    return year.strip().removesuffix("年").removesuffix("年度")


def _could_span_seasons(table: Table, plan: TablePlan) -> bool:
    """Beside names that each appear once, a year is only a fact: when a chassis was built."""
    names = table.sample(plan.key)
    has_rounds = any(part.kind in (fields.RESULTS, fields.CALENDAR) for part in plan.parts)
    return has_rounds or len(set(names)) < len(names)
