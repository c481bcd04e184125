"""`fnexx export roster`."""

from pathlib import Path

from fnexx.cli.kit import export_files
from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import tell
from fnexx.common.i18n import N_, _
from fnexx.exporting.workbooks.roster_workbook import roster_workbook
from fnexx.league.league import League
from fnexx.league.roster.commands import command_line


@command(
    "roster",
    N_(
        "Write the season's drivers, teams, parts, calendar and house rules as a workbook to edit"
        " and import again. Of an empty season it is a template."
    ),
    ["fnexx export roster", "fnexx export roster -o roster.xlsx"],
)
@export_files.export_options
@pass_league
def roster(league: League, output: Path | None, force: bool) -> None:
    with league.reading() as season:
        path = export_files.target(output, season.name, "roster", [".xlsx"])
        content = roster_workbook(season)
    export_files.save({path: content}, force)
    message = _("Next: edit and save it, then run `{command}`.")
    tell(message.format(command=command_line("import", path)))
