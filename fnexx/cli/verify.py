"""`fnexx verify`."""

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import format_option, progress, show, tell
from fnexx.errors import Refusal
from fnexx.i18n import N_, _
from fnexx.league.league import League
from fnexx.league.verifying import check_file, check_round
from fnexx.text.verification import fault_sentence, season_row, verification_table


@command(
    "verify",
    N_("Check the league file, and replay each logged race from its rolls. Changes nothing."),
    ["fnexx verify"],
)
@format_option
@pass_league
def verify(league: League, format: str) -> None:
    with league.database.transaction() as session:
        check_file(session, logs_too=False)
    rows, faults = [], []
    with (
        league.reading_all() as stored,
        progress(sum(len(season.begun) for season in stored), "verify") as advance,
    ):
        for season in stored:
            findings = [check_round(season, number) for number in sorted(season.begun)]
            rows.append(season_row(season, findings))
            faults += [fault_sentence(season, finding) for finding in findings if finding.is_fault]
            advance(len(findings))
    show(verification_table(rows), format)
    if faults:
        way_out = _("Nothing was changed. `fnexx backup --list` shows what can be restored.")
        raise Refusal("\n".join([*faults, way_out]))
    if any(row["older_rules"] for row in rows):
        tell(_("Races run under older rules cannot be replayed, but stand as they are."), format)
    tell(_("{path} is sound.").format(path=league.path), format)
