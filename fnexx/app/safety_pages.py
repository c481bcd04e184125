"""Undo and redo, backups, the check of the league file, and quitting."""

from pathlib import Path

from flask import Blueprint, request

from fnexx.app.forms import Reply, done, going_on, stayed
from fnexx.app.transfers import offer, on_disk, uploaded
from fnexx.app.workspace import render, workspace
from fnexx.common.errors import NotFound, Refusal
from fnexx.common.i18n import _, comma_list
from fnexx.league import backups
from fnexx.league.verifying import check_file, check_round
from fnexx.views.verification import fault_sentence, season_row, verification_table

_LARGEST_UPLOAD = 500_000_000

pages = Blueprint("safety", __name__)


@pages.get("/steps")
def steps() -> Reply:
    """Every open page asks for this now and then, and so also learns that the server is there."""
    return stayed()


@pages.post("/undo")
def undo() -> Reply:
    return done(_("Took back: {step}.").format(step=workspace().as_seen().undo().describe()))


@pages.post("/redo")
def redo() -> Reply:
    return done(_("Did again: {step}.").format(step=workspace().as_seen().redo().describe()))


@pages.get("/safety")
def page() -> str:
    """It must open when the league will not."""
    path = workspace().path.absolute()
    return render("safety", path=path, backups=backups.existing(path)[::-1])


@pages.post("/safety/backup")
def back_up() -> Reply:
    return done(_("Wrote {path}").format(path=backups.back_up(workspace().league()).absolute()))


@pages.post("/safety/copy")
def download_copy() -> Reply:
    league = workspace().league()
    with on_disk(backups.dated_name(league.path), b"") as path:
        return offer({path: backups.back_up(league, str(path), overwrite=True).read_bytes()})


@pages.post("/safety/restore")
def restore() -> Reply:
    for backup in backups.existing(workspace().path):
        if backup.path.name == request.form["name"]:
            return _restore(backup.path)
    raise NotFound(_("There is no backup at {path}.").format(path=request.form["name"]))


@pages.post("/safety/restore-file")
def restore_file() -> Reply:
    with on_disk(*uploaded("file", _LARGEST_UPLOAD)) as path:
        return _restore(path)


def _restore(source: Path) -> Reply:
    league = workspace().path
    chosen = backups.choose(league, source)
    kept = backups.restore(league, chosen)
    workspace().open_afresh()
    notices = [_("Restored {league} from {backup}.").format(league=league.name, backup=source.name)]
    if kept:
        notices.append(_("The file that it replaced is kept as {path}.").format(path=kept))
    if not chosen.is_flawless:
        notices.append(_("Part of that backup is damaged too. Another may be whole."))
    return done(*notices, go="/")


@pages.post("/safety/verify")
def verify() -> Reply:
    """One season to a request."""
    league, form = workspace().league(), request.form
    checked, faults = form.get("checked", 0, type=int), form.get("faults", 0, type=int)
    if not checked:
        check_file(league, logs_too=False)
    with league.reading_all() as every:
        for season in every[checked : checked + 1]:
            findings = [check_round(season, *race) for race in season.races_begun]
            found = [fault_sentence(season, it) for it in findings if it.is_fault]
            row = season_row(season, findings)
            columns = verification_table([row]).columns[1:]
            counts = comma_list([f"{it.header}: {it.cell(row)}" for it in columns if row[it.key]])
            lines = [f"{season.name} — {counts or _('No round has been run yet.')}", *found]
            share = (checked + 1) / len(every)
            return going_on(share, lines, checked=checked + 1, faults=faults + len(found))
    if faults:
        raise Refusal(_("Not every race replays as it is stored. Nothing was changed."))
    return {"lines": [_("{path} is sound.").format(path=league.path.name)]}


@pages.post("/quit")
def quit_app() -> Reply:
    workspace().is_quitting.set()
    return {"hasQuit": True}
