"""`fnexx standings`, `records` and `status`: where things stand."""

import click

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import format_option, show, show_object, tell, warn
from fnexx.cli.next_step import next_step
from fnexx.common.i18n import N_, _
from fnexx.common.table import Column, Table, plain, printable
from fnexx.league.hand_play.saving import paused
from fnexx.league.history import History
from fnexx.league.league import League
from fnexx.league.rule_changes import with_points
from fnexx.league.stored_season import StoredSeason
from fnexx.season.records import team_mate_duels
from fnexx.season.standings import Championship
from fnexx.views import records as tables
from fnexx.views.careers import career_table
from fnexx.views.prompt import prompt
from fnexx.views.standings import StandingsView, leader_lines

championship_argument = click.argument(
    "championship", type=click.Choice(["drivers", "teams"], case_sensitive=False), default="drivers"
)


@command(
    "standings",
    N_("Show the drivers' or the teams' championship, and who can still win it."),
    ["fnexx standings teams --after 9", "fnexx standings --points 10-6-4-3-2-1"],
)
@championship_argument
@click.option("--after", type=int, metavar="ROUND", help=N_("As it stood after this round."))
@click.option(
    "--points",
    metavar="SYSTEM",
    help=N_("As it would stand under a preset (see `rules points`) or a table such as 12,9,7."),
)
@format_option
@pass_league
def standings(
    league: League, championship: Championship, after: int | None, points: str | None, format: str
) -> None:
    with league.reading() as season:
        system = with_points(season.rules, points).points if points else None
        show_standings(StandingsView(season, championship, after, system), format)
    if system:
        note = _("Scored as {table}, for this view only. The season is unchanged.")
        tell(note.format(table="-".join(map(plain, system.table))), format)


def show_standings(view: StandingsView, format: str) -> None:
    show(view.table(), format)
    if format == "table" and (lines := view.title_lines()):
        tell("\n" + "\n".join(lines))


_VIEWS = (
    "drivers",
    "teams",
    "champions",
    "circuits",
    "head-to-head",
    "streaks",
    "hall-of-fame",
    "career",
)


@command(
    "records",
    N_(
        "Show records over all seasons but demos: by default, the drivers' careers. "
        "head-to-head compares two named drivers, or else all team-mates. "
        "career follows one named driver."
    ),
    ["fnexx records champions", "fnexx records head-to-head Chapman Bellandi"],
)
@click.argument("view", type=click.Choice(_VIEWS, case_sensitive=False), default="drivers")
@click.argument("drivers", metavar="[DRIVER DRIVER]", nargs=-1)
@format_option
@pass_league
def records(league: League, view: str, drivers: tuple[str, ...], format: str) -> None:
    if len(drivers) not in {"head-to-head": (0, 2), "career": (1,)}.get(view, (0,)):
        raise click.UsageError(_("head-to-head takes two names, career one, and the others none."))
    with league.reading_all() as stored:
        history = History(stored)
        show(_table(history, view, drivers), format)
        if not history.seasons:
            warn(_("No races yet. Demo seasons stay out of the records."))


def _table(history: History, view: str, drivers: tuple[str, ...]) -> Table:
    match view:
        case "drivers" | "teams":
            return tables.careers_table(history, view)
        case "champions":
            return tables.champions_table(history)
        case "circuits":
            return tables.circuits_table(history)
        case "streaks":
            return tables.streaks_table(history)
        case "hall-of-fame":
            return tables.hall_of_fame_table(history)
        case "career":
            return career_table(history, history.find("drivers", drivers[0]))
    if not drivers:
        return tables.duels_table(history, team_mate_duels(history.seasons))
    first, second = (history.find("drivers", name) for name in drivers)
    return tables.duels_table(history, [history.head_to_head(first, second)])


@command(
    "status", N_("Show the current season, its leader and the next thing to do."), ["fnexx status"]
)
@format_option
@pass_league
def status(league: League, format: str) -> None:
    with league.reading() as season:
        facts = {
            "season": season.name,
            "file": str(league.path),
            "seed": season.row.seed,
            "rounds": len(season.calendar),
            "played": len(season.played),
            "next_round": season.next_round,
            **_next_race(season),
            "leader": season.shown("drivers", season.leader),
            **_paused_at(season),
        }
        if format != "table":
            show_object(facts, Table([Column(key, key) for key in facts], [facts]), format)
            return
        heading = _("Season {season} in {file}: {played} of {rounds} rounds run (seed {seed}).")
        lines = [heading.format(**facts), *leader_lines(season)]
        if facts["question"]:
            where = _("Paused on turn {turn} of {turns}. {question}")
            where = where if facts["turn"] else _("Paused in qualifying. {question}")
            lines.append(printable(where.format(**facts)))
        tell("\n".join([*lines, next_step(season)]))


def _next_race(season: StoredSeason) -> dict[str, object]:
    if (number := season.next_round) is None:
        return {"phase": None, "session": None}
    sprint = season.awaits_sprint(number)
    phase = season.phases_of(sprint).get(number) or season.phases.get(number)
    return {"phase": phase, "session": "sprint" if sprint else "race"}


def _paused_at(season: StoredSeason) -> dict[str, object]:
    """Where a round played by hand is waiting. A grid that is merely set waits for nothing."""
    if (play := paused(season)) is None:
        return dict.fromkeys(("turn", "turns", "question"))
    weekend, asked = play.weekend, prompt(play, season.car_names(play.weekend.setup))
    return {
        "turn": weekend.turn,
        "turns": weekend.setup.venue.turns,
        "question": asked.headline if asked.question or weekend.phase != "grid" else None,
    }
