"""`fnexx status`."""

from fnexx.cli.base import command
from fnexx.cli.context import pass_league
from fnexx.cli.output import format_option, show_object, tell
from fnexx.i18n import N_, _
from fnexx.league.league import League
from fnexx.text.next_step import next_step
from fnexx.text.standings import leader_lines
from fnexx.text.table import Column, Table


@command(
    "status", N_("Show the current season, its leader and the next thing to do."), ["fnexx status"]
)
@format_option
@pass_league
def status(league: League, format: str) -> None:
    with league.reading() as book:
        facts = {
            "season": book.name,
            "file": str(league.path),
            "seed": book.season.seed,
            "rounds": len(book.calendar),
            "played": len(book.played),
            "next_round": book.next_round,
            "phase": book.phases.get(book.round_under_way or 0),
            "leader": book.shown("drivers", book.leader),
        }
        if format != "table":
            show_object(facts, Table([Column(key, key) for key in facts], [facts]), format)
            return
        heading = _("Season {season} in {file}: {played} of {rounds} rounds run (seed {seed}).")
        tell("\n".join([heading.format(**facts), *leader_lines(book), next_step(book)]))
