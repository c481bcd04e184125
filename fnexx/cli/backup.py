"""`fnexx backup` and `fnexx restore`."""

import os
from datetime import datetime
from pathlib import Path

import click

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import league_options, league_path, open_league
from fnexx.cli.kit.output import confirm, format_option, show, tell, warn, yes_option
from fnexx.errors import Refusal
from fnexx.i18n import N_, _
from fnexx.league import restoring
from fnexx.league.verifying import check_file
from fnexx.store import backups
from fnexx.text.table import Column, Table

_FILE = click.Path(path_type=Path)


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
        show(_backups_table(league_path()), format)
        return
    league = open_league()
    with league.database.transaction() as session:
        check_file(session)
    typed = file or output or ""
    target = Path(typed) if typed else backups.new_path(league.path)
    if target.is_dir() or typed.endswith(("/", os.sep)):
        target /= backups.new_path(league.path).name
    if target.exists() and target.samefile(league.path):
        raise Refusal(_("{path} is the league itself, not a backup.").format(path=target))
    if target.exists() and not force:
        raise Refusal(_("{path} exists. Add --force to replace it.").format(path=target))
    backups.copy(league.path, target)
    tell(_("Wrote {path}").format(path=target))


@command(
    "restore",
    N_("Replace the league with a backup, by default the latest. What it replaces is kept."),
    ["fnexx restore", "fnexx restore D:/safe/league.db --yes"],
)
@click.argument("file", type=_FILE, required=False)
@yes_option
@league_options
def restore(file: Path | None, yes: bool) -> None:
    league = league_path()
    source = restoring.choose_backup(league, file)
    restoring.check(league, source)
    if not restoring.is_flawless(source):
        flawed = _("Part of {path} is damaged too. `fnexx backup --list` shows the other backups.")
        warn(flawed.format(path=source))
    question = _("Replace {league} with {backup}, saved {when}?")
    confirm(question.format(league=league, backup=source, when=_saved(source)), yes)
    kept = restoring.restore(league, source)
    tell(_("Restored {league} from {backup}.").format(league=league, backup=source))
    if kept:
        tell(_("The file that it replaced is kept as {path}.").format(path=kept))


def _backups_table(league: Path) -> Table:
    rows = [{"file": str(path), "saved": _saved(path)} for path in backups.existing(league)]
    return Table([Column("saved", _("Saved")), Column("file", _("File"))], rows)


def _saved(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M:%S}"
