"""`fnexx export records`."""

from pathlib import Path

from fnexx.cli.kit import export_files
from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.common.i18n import N_
from fnexx.exporting.workbooks.pdf import in_format_of
from fnexx.exporting.workbooks.records_workbook import records_workbook
from fnexx.exporting.workbooks.stamp import Stamp
from fnexx.league.history import History
from fnexx.league.league import League


@command(
    "records",
    N_("Write champions, careers, circuit winners, head-to-heads and streaks as a workbook."),
    ["fnexx export records"],
)
@export_files.paper_option
@export_files.export_options
@pass_league
def records(league: League, paper: str, output: Path | None, force: bool) -> None:
    path = export_files.target(output, league.path.stem, "records", [".xlsx", ".pdf"])
    with league.reading() as season:
        stamp = Stamp.of("records", season)
    with league.reading_all() as stored:
        content = records_workbook(History(stored), stamp, paper)
    export_files.save({path: in_format_of(path, content)}, force)
