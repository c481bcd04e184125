"""`fnexx qualify` and `fnexx race`."""

from fnexx.cli.base import command
from fnexx.cli.context import pass_league
from fnexx.cli.output import format_option, show, tell, warn
from fnexx.cli.results import show_result
from fnexx.i18n import N_, _
from fnexx.league import racing
from fnexx.league.frozen import car_names
from fnexx.league.league import League
from fnexx.league.racing import Meeting
from fnexx.text.next_step import next_step
from fnexx.text.results import grid_table, round_title
from fnexx.text.standings import leader_lines
from fnexx.text.story import race_story


@command("qualify", N_("Run qualifying for the next round."), ["fnexx qualify"])
@format_option
@pass_league
def qualify(league: League, format: str) -> None:
    meeting, just_run = racing.qualify(league)
    warn_if_resumed(meeting)
    if not just_run:
        warn(
            _("Qualifying has already been run, and this is its grid. `fnexx undo` takes it back.")
        )
    show_grid(league, meeting, format)


@command(
    "race",
    N_("Run the next race to the flag, qualifying first if needed, or finish one in progress."),
    ["fnexx race"],
)
@format_option
@pass_league
def race(league: League, format: str) -> None:
    meeting = racing.race(league)
    warn_if_resumed(meeting)
    show_race(league, meeting, format)


def show_grid(league: League, meeting: Meeting, format: str) -> None:
    with league.reading() as book:
        if logged := book.race(meeting.round):
            show(grid_table(book, logged), format)
        tell("\n" + next_step(book), format)


def show_race(league: League, meeting: Meeting, format: str, story: bool = True) -> None:
    with league.reading() as book:
        if story and format == "table":
            names = car_names(book, meeting.setup)
            lines = race_story(meeting.weekend.events, meeting.setup, names)
            tell("\n".join([round_title(book, meeting.round), "", *lines, ""]))
        show_result(book, meeting.round, format)
        tell("\n".join(["", *leader_lines(book), next_step(book)]), format)


def warn_if_resumed(meeting: Meeting) -> None:
    if meeting.weekend.resumed_from_checkpoint:
        warn(
            _(
                "This round was begun under another version of fnexx, "
                "so it resumes from the start of the turn at which it was saved."
            )
        )
