"""The commands that keep a league safe: `undo`, `redo`, `backup`, `restore` and `verify`."""

from pathlib import Path

import click

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import league_options, league_path, open_league, pass_league
from fnexx.cli.kit.output import confirm, format_option, progress, show, tell, warn, yes_option
from fnexx.common.errors import Refusal, Remedy
from fnexx.common.i18n import N_, _
from fnexx.common.table import Column, Table
from fnexx.league import backups
from fnexx.league.league import League
from fnexx.league.verifying import check_file, check_round
from fnexx.views.verification import fault_sentence, season_row, verification_table


@command(
    "undo",
    N_("Take back the last command that changed the league, or one race of a `season run`."),
    ["fnexx undo"],
)
@pass_league
def undo(league: League) -> None:
    tell(_("Took back: {step}. `fnexx redo` does it again.").format(step=league.undo().describe()))


@command("redo", N_("Do again what `undo` took back."), ["fnexx redo"])
@pass_league
def redo(league: League) -> None:
    tell(_("Did again: {step}.").format(step=league.redo().describe()))


_WHEN = "%Y-%m-%d %H:%M:%S"


@command(
    "backup",
    N_("Copy the league to FILE, or into the backups folder beside it."),
    ["fnexx backup", "fnexx backup D:/safe/league.db", "fnexx backup --list"],
)
@click.argument("file", type=click.Path(), required=False)
@click.option("-o", "--output", type=click.Path(), hidden=True)
@click.option("--force", is_flag=True, help=N_("Replace FILE if it exists."))
@click.option("--list", "listing", is_flag=True, help=N_("List the backups folder instead."))
@format_option
@league_options
def backup(file: str | None, output: str | None, force: bool, listing: bool, format: str) -> None:
    if listing:
        found = backups.existing(league_path())
        rows = [{"file": str(it.path), "saved": f"{it.saved:{_WHEN}}"} for it in found]
        show(Table([Column("saved", _("Saved")), Column("file", _("File"))], rows), format)
        return
    target = backups.back_up(open_league(), file or output or "", overwrite=force)
    tell(_("Wrote {path}").format(path=target))


@command(
    "restore",
    N_("Replace the league with a backup, by default the latest. What it replaces is kept."),
    ["fnexx restore", "fnexx restore D:/safe/league.db --yes"],
)
@click.argument("file", type=click.Path(path_type=Path), required=False)
@yes_option
@league_options
def restore(file: Path | None, yes: bool) -> None:
    league = league_path()
    chosen = backups.choose(league, file)
    source = chosen.path
    if not chosen.is_flawless:
        flawed = _("Part of {path} is damaged too. `fnexx backup --list` shows the other backups.")
        warn(flawed.format(path=source))
    question = _("Replace {league} with {backup}, saved {when}?")
    confirm(question.format(league=league, backup=source, when=f"{chosen.saved:{_WHEN}}"), yes)
    kept = backups.restore(league, chosen)
    tell(_("Restored {league} from {backup}.").format(league=league, backup=source))
    if kept:
        tell(_("The file that it replaced is kept as {path}.").format(path=kept))


@command(
    "verify",
    N_("Check the league file, and replay each logged race from its rolls. Changes nothing."),
    ["fnexx verify"],
)
@format_option
@pass_league
def verify(league: League, format: str) -> None:
    check_file(league, logs_too=False)
    rows, faults = [], []
    with (
        league.reading_all() as stored,
        progress(sum(len(season.races_begun) for season in stored), "verify") as advance,
    ):
        for season in stored:
            findings = [check_round(season, *race) for race in season.races_begun]
            rows.append(season_row(season, findings))
            faults += [fault_sentence(season, finding) for finding in findings if finding.is_fault]
            advance(len(findings))
    show(verification_table(rows), format)
    if faults:
        raise Refusal("\n".join([*faults, _("Nothing was changed.")]), Remedy("list-backups"))
    if any(row["older_rules"] for row in rows):
        tell(_("Races run under older rules cannot be replayed, but stand as they are."), format)
    tell(_("{path} is sound.").format(path=league.path), format)
