"""`fnexx export`: the index of what can be written."""

from fnexx.cli.kit.base import group
from fnexx.common.i18n import N_


@group(
    "export",
    N_("Write the season as a file, into exports/ or to -o FILE."),
    ["fnexx export sheet --round 1", "fnexx export standings -o standings.csv"],
    lazy={
        "sheet": ("export.sheet:sheet", N_("A race sheet to print and play on.")),
        "standings": ("export.standings:standings", N_("The standings workbook, with charts.")),
        "roster": ("export.roster:roster", N_("The season as a workbook to edit and import.")),
        "report": ("export.report:report", N_("The season's story, as a web page or blog draft.")),
        "records": ("export.records:records", N_("Champions and careers, as a workbook.")),
    },
)
def export() -> None:
    pass
