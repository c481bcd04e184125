"""`fnexx undo` and `fnexx redo`."""

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import tell
from fnexx.i18n import N_, _
from fnexx.league.league import League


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
