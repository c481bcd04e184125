"""`fnexx status`."""

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import format_option, show_object, tell
from fnexx.cli.next_step import next_step
from fnexx.common.i18n import N_, _
from fnexx.common.table import Column, Table, printable
from fnexx.league.hand_play.saving import paused
from fnexx.league.league import League
from fnexx.league.stored_season import StoredSeason
from fnexx.views.prompt import prompt
from fnexx.views.standings import leader_lines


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
            "phase": season.phases.get(season.round_under_way or 0),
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
