"""`fnexx qualify` and `fnexx race`."""

from collections.abc import Sequence

import click

from fnexx.cli.kit.base import command, stacked
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import format_option, show, tell, warn
from fnexx.cli.kit.terminal import Terminal
from fnexx.cli.next_step import next_step
from fnexx.cli.results import show_result
from fnexx.common.i18n import N_, _
from fnexx.common.table import as_json
from fnexx.league.hand_play.pit_wall import DICE_MODES, DiceMode
from fnexx.league.hand_play.saving import SavedPlay
from fnexx.league.league import League
from fnexx.league.races import racing
from fnexx.league.races.racing import Meeting
from fnexx.views.results import grid_table, round_title
from fnexx.views.standings import leader_lines
from fnexx.views.story import race_story

_play_options = stacked(
    click.option("--play", is_flag=True, help=N_("Play step by step, saving as you go.")),
    click.option(
        "--manage",
        metavar="NAME",
        multiple=True,
        help=N_("With --play: make this driver's or team's choices. Repeat it, or say all."),
    ),
    click.option(
        "--dice",
        type=click.Choice(DICE_MODES, case_sensitive=False),
        help=N_("With --play: whose dice you type. Default: auto, which is nobody's."),
    ),
)


@command(
    "qualify",
    N_("Run qualifying for the next round."),
    ["fnexx qualify", "fnexx qualify --play --manage Chapman --dice managed"],
)
@_play_options
@format_option
@pass_league
def qualify(
    league: League, play: bool, manage: Sequence[str], dice: DiceMode | None, format: str
) -> None:
    _require_play(play, manage, dice)
    if play and not _has_grid(league):
        saved = SavedPlay(league, qualifying_only=True)
        _sit(saved, manage, dice, format)
        if saved.is_over:
            _show_grid(league, saved.meeting, format)
        return
    meeting, just_run = racing.qualify(league)
    warn_if_resumed(meeting)
    if not just_run:
        warn(
            _("Qualifying has already been run, and this is its grid. `fnexx undo` takes it back.")
        )
    _show_grid(league, meeting, format)


@command(
    "race",
    N_("Run the next race to the flag, qualifying first if needed, or finish one in progress."),
    ["fnexx race", "fnexx race --play", "fnexx race --play --manage Abramovich --dice managed"],
)
@_play_options
@format_option
@pass_league
def race(
    league: League, play: bool, manage: Sequence[str], dice: DiceMode | None, format: str
) -> None:
    _require_play(play, manage, dice)
    if not play:
        meeting = racing.race(league)
        warn_if_resumed(meeting)
        _show_race(league, meeting, format)
        return
    saved = SavedPlay(league)
    _sit(saved, manage, dice, format)
    if saved.is_over and saved.play.qualifying_only:  # the grid is set, and a sprint follows
        saved = SavedPlay(league, at=(saved.meeting.season, saved.meeting.round))
        _sit(saved, (), None, format)
    if saved.is_over:
        _show_race(league, saved.meeting, format)
        message = _("`fnexx penalty {round} NAME` disqualifies, demotes or deducts points.")
        which = f"{saved.meeting.round}{' --sprint' * saved.meeting.sprint}"
        tell(message.format(round=which), format)


def _require_play(play: bool, manage: Sequence[str], dice: DiceMode | None) -> None:
    if not play and (manage or dice):
        raise click.UsageError(_("--manage and --dice are for playing by hand. Add --play."))


def _has_grid(league: League) -> bool:
    with league.reading() as season:
        return season.phases.get(racing.require_next_round(season), "qualifying") != "qualifying"


def _sit(saved: SavedPlay, manage: Sequence[str], dice: DiceMode | None, format: str) -> None:
    from fnexx.cli.play.loop import Loop  # so that an automatic race need not load it

    warn_if_resumed(saved.meeting)
    Loop(saved, Terminal(err=format != "table")).run(manage, dice)
    if format == "json" and not saved.is_over:
        click.echo(as_json([]))


def _show_grid(league: League, meeting: Meeting, format: str) -> None:
    with league.reading(meeting.season) as season:
        if logged := season.race(meeting.round):
            show(grid_table(season, logged), format)
        tell("\n" + next_step(season), format)


def _show_race(league: League, meeting: Meeting, format: str) -> None:
    with league.reading(meeting.season) as season:
        if format == "table":
            names = season.car_names(meeting.setup)
            lines = race_story(meeting.weekend.events, meeting.setup, names)
            tell("\n".join([round_title(season, meeting.round, meeting.sprint), "", *lines, ""]))
        show_result(season, meeting.round, meeting.sprint, format)
        tell("\n".join(["", *leader_lines(season), next_step(season)]), format)


def warn_if_resumed(meeting: Meeting) -> None:
    if meeting.weekend.resumed_from_checkpoint:
        warn(
            _(
                "This round was begun under another version of fnexx, "
                "so it resumes from the start of the turn at which it was saved."
            )
        )
