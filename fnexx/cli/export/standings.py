"""`fnexx export standings`."""

from pathlib import Path

from fnexx.cli.kit import export_files
from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.common.i18n import N_
from fnexx.exporting.workbooks.pdf import in_format_of
from fnexx.exporting.workbooks.standings import standings_csv, standings_workbook
from fnexx.league.league import League


@command(
    "standings",
    N_("Write both championships as a workbook with charts and statistics, or as CSV or PDF."),
    ["fnexx export standings", "fnexx export standings -o standings.csv"],
)
@export_files.paper_option
@export_files.export_options
@pass_league
def standings(league: League, paper: str, output: Path | None, force: bool) -> None:
    with league.reading() as season:
        path = export_files.target(output, season.name, "standings", [".xlsx", ".csv", ".pdf"])
        is_csv = path.suffix.lower() == ".csv"
        content = standings_csv(season) if is_csv else standings_workbook(season, paper)
    export_files.save({path: in_format_of(path, content)}, force)
