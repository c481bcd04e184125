"""`fnexx demo`."""

from fnexx.cli.export import save
from fnexx.cli.kit.base import command
from fnexx.cli.kit.context import forget_season, league_options, open_league
from fnexx.cli.kit.output import format_option, progress, tell, warn
from fnexx.cli.next_step import next_step
from fnexx.cli.season import seed_option
from fnexx.cli.standings import show_standings
from fnexx.common.errors import Refusal
from fnexx.common.i18n import N_, _
from fnexx.exporting import exports
from fnexx.league import seasons
from fnexx.league.league import League
from fnexx.league.sample import sample_records
from fnexx.views.standings import StandingsView, season_summary, winners_lines


@command(
    "demo",
    N_("Play a new sample season, print its standings and write its exports."),
    ["fnexx demo --seed 7"],
)
@seed_option
@format_option
@league_options
def demo(seed: int | None, format: str) -> None:
    plan = seasons.NewSeason("demo", seed)
    forget_season()
    league = open_league(create=True)
    with progress(len(sample_records()["calendar"]), "demo") as advance:
        started = seasons.play_demo(league, plan, after_each_race=lambda: advance(1))
    played = League(league.path, started.name)
    made = [exports.standings(played), exports.sheet(played, round=1), exports.report(played)]
    with played.reading() as season:
        tell(
            "\n".join([season_summary(season), "", *winners_lines(season, season.played), ""]),
            format,
        )
        show_standings(StandingsView(season, "drivers"), format)
        if format == "table":
            tell("")
            show_standings(StandingsView(season, "teams"), format)
        tell("", format)
        for export in made:
            try:
                save(export, format=format)
            except Refusal as refusal:  # the season is already saved, so this refuses nothing
                warn(refusal.cause)
        if season.is_current:
            tell(next_step(season), format)
        else:
            note = _(
                "Your own season is still current. `fnexx --season {season} results` looks here."
            )
            tell(note.format(season=started.name), format)
