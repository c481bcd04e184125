"""Every export, as files to save. The ending of `output` picks the format.

Each imports its own writer, since openpyxl, Jinja and Pillow all load slowly.
"""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from fnexx.common.errors import Invalid, NotFound, Remedy
from fnexx.common.i18n import _, comma_list
from fnexx.exporting.saving import Export, in_format_of
from fnexx.league.league import League
from fnexx.league.rulesets import rules_toml
from fnexx.league.stored_season import StoredSeason

Rounds = int | Literal["all"] | None


class Ending(NamedTuple):
    """In place of a path: the usual name, in this format."""

    suffix: str


Output = Path | Ending | None

_UNFIT_FOR_A_FILE_NAME = re.compile(r'[<>:"/\\|?*\s]+')
_LONGEST_SEASON_NAME = 60
_PRINTABLE = (".xlsx", ".pdf")


def sheet(
    league: League, output: Output = None, *, round: Rounds = None, paper: str = "a4"
) -> Export:
    """By default of the next round, or of the last once the season is over."""
    from fnexx.exporting.workbooks.race_sheet import race_sheets

    with league.reading() as season:
        files = _rounds_by_file(season, round, output)
        workbooks = {path: race_sheets(season, rounds, paper) for path, rounds in files.items()}
    return Export({path: in_format_of(path, made) for path, made in workbooks.items()})


def standings(league: League, output: Output = None, *, paper: str = "a4") -> Export:
    from fnexx.exporting.workbooks.standings import standings_csv, standings_workbook

    with league.reading() as season:
        path = _target(output, season.name, "standings", ".xlsx", ".csv", ".pdf")
        is_csv = path.suffix.lower() == ".csv"
        content = standings_csv(season) if is_csv else standings_workbook(season, paper)
    return Export({path: in_format_of(path, content)})


def roster(league: League, output: Output = None) -> Export:
    from fnexx.exporting.workbooks.roster_workbook import roster_workbook

    with league.reading() as season:
        return Export({_target(output, season.name, "roster", ".xlsx"): roster_workbook(season)})


def report(league: League, output: Output = None, *, round: int | None = None) -> Export:
    """A web page, by default of the whole season; or a blog's draft, of the latest round."""
    from fnexx.exporting.report.page import season_page

    with league.reading() as season:
        number = None if round is None else season.round(round).round
        what = "report" if number is None else f"round-{number:02}-report"
        path = _target(output, season.name, what, ".html", ".htm", ".md")
        if path.suffix.lower() != ".md":
            return Export({path: season_page(season, number).encode()})
        from fnexx.exporting.blog import draft_with_pictures

        return draft_with_pictures(
            season,
            number or season.latest([*season.played, *season.sprinted] or season.begun),
            path,
        )


def records(league: League, output: Output = None, *, paper: str = "a4") -> Export:
    from fnexx.exporting.workbooks.tables import records_workbook

    path = _target(output, league.path.stem, "records", *_PRINTABLE)
    return Export({path: in_format_of(path, records_workbook(league, paper))})


def rules(league: League, output: Path | None = None) -> Export:
    """TOML, whatever the file is called."""
    with league.reading() as season:
        path = output or _target(None, season.name, "rules", ".toml")
        return Export({path: rules_toml(season.rules).encode()})


def _target(output: Output, season: str, what: str, *endings: str) -> Path:
    """`output` if its ending is one of these, else `exports/SEASON-WHAT` with the first."""
    if not isinstance(output, Path):
        stem = _UNFIT_FOR_A_FILE_NAME.sub("-", season)[:_LONGEST_SEASON_NAME].strip(".-")
        ending = output.suffix if output and output.suffix in endings else endings[0]
        return Path("exports", f"{stem or 'season'}-{what}{ending}")
    if output.suffix.lower() not in endings:
        cause = _("Cannot tell the format of {path}. End its name with one of: {endings}.")
        raise Invalid(cause.format(path=output, endings=comma_list(endings)), field="output")
    return output


def _rounds_by_file(season: StoredSeason, which: Rounds, output: Output) -> dict[Path, list[int]]:
    """All the rounds get a file each in a folder, unless `output` names one file."""

    def path(number: int, chosen: Output = None) -> Path:
        return _target(chosen, season.name, f"round-{number:02}", *_PRINTABLE)

    if not season.calendar:
        raise NotFound(_("The calendar is empty."), Remedy("add-round"))
    if which != "all":
        usual = season.next_round or max(season.calendar)
        number = usual if which is None else season.round(which).round
        return {path(number, output): [number]}
    if isinstance(output, Ending) or (output and output.suffix and not output.is_dir()):
        return {_target(output, season.name, "sheets", *_PRINTABLE): list(season.calendar)}
    folder = output or _target(None, season.name, "sheets", "")
    return {folder / path(number).name: [number] for number in season.calendar}
