"""`fnexx export`: the index of what can be written."""

from fnexx.cli.base import group
from fnexx.i18n import N_


@group(
    "export",
    N_("Write the season as a file, into exports/ or to -o FILE."),
    ["fnexx export sheet --round 1", "fnexx export standings -o standings.csv"],
    lazy={
        "sheet": ("export_sheet:sheet", N_("A race sheet to print and play on.")),
        "standings": ("export_standings:standings", N_("The standings workbook, with charts.")),
        "roster": ("export_roster:roster", N_("The season as a workbook to edit and import.")),
        "report": ("export_report:report", N_("The season's story, as a web page or blog draft.")),
        "records": ("export_records:records", N_("Champions and careers, as a workbook.")),
    },
)
def export() -> None:
    pass
