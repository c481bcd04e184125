"""`fnexx status`."""

from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import pass_league
from fnexx.cli.kit.output import format_option, show_object, tell
from fnexx.cli.next_step import next_step
from fnexx.common.i18n import N_, _
from fnexx.common.table import Column, Table, printable
from fnexx.league.league import League
from fnexx.league.stored_season import StoredSeason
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
            paused = _("Paused on turn {turn} of {turns}. {question}")
            paused = paused if facts["turn"] else _("Paused in qualifying. {question}")
            lines.append(printable(paused.format(**facts)))
        tell("\n".join([*lines, next_step(season)]))


def _paused_at(season: StoredSeason) -> dict[str, object]:
    """Where a round played by hand is waiting. A grid that is merely set waits for nothing."""
    if season.round_under_way is None:
        return dict.fromkeys(("turn", "turns", "question"))
    # Imported here, since most of the time no round is under way.
    from fnexx.league.hand_play.play import HandPlay
    from fnexx.league.races import racing
    from fnexx.league.races.storing import stored_play
    from fnexx.views.play.prompts import headline

    meeting = racing.next_meeting(season)
    play = HandPlay(meeting.weekend, stored_play(season, meeting.round))
    is_waiting = play.asked or meeting.weekend.phase != "grid"
    return {
        "turn": meeting.weekend.turn,
        "turns": meeting.setup.venue.turns,
        "question": headline(play, season.car_names(meeting.setup)) if is_waiting else None,
    }
