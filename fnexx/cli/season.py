"""`fnexx season`, and `fnexx demo`, which starts a sample one."""

from pathlib import Path

import click

from fnexx.cli.export import save
from fnexx.cli.kit.base import command, group
from fnexx.cli.kit.context import forget_season, league_options, open_league, pass_league
from fnexx.cli.kit.output import confirm, format_option, progress, show, tell, warn, yes_option
from fnexx.cli.next_step import next_step
from fnexx.cli.racing import warn_if_resumed
from fnexx.cli.roster import kind_named
from fnexx.cli.standings import show_standings
from fnexx.common.errors import Refusal
from fnexx.common.i18n import N_, _
from fnexx.common.names import loose_key
from fnexx.exporting import exports
from fnexx.league import seasons
from fnexx.league.league import League
from fnexx.league.presets import named_rules, presets
from fnexx.league.races import racing
from fnexx.league.roster.fields import ROSTER_KINDS
from fnexx.league.sample import sample_records
from fnexx.views.standings import StandingsView, season_summary, seasons_table, winners_lines

seed_option = click.option(
    "--seed",
    type=int,
    metavar="N",
    help=N_("The same seed gives the same dice. Default: a fresh one."),
)


@group("season", N_("Start, list, switch, run or delete seasons."), ["fnexx season new 2027"])
def season_() -> None:
    pass


@season_.command(
    "new",
    help=N_("Start a season and make it current. It begins as the sample league."),
    examples=[
        "fnexx season new 2027",
        "fnexx season new 2027 --rules grand-prix",
        "fnexx season new mine --without drivers,teams",
        "fnexx season new 2028 --from 2027",
    ],
)
@click.argument("name")
@seed_option
@click.option("--empty", is_flag=True, help=N_("Begin with no records at all."))
@click.option(
    "--from", "source", metavar="SEASON", help=N_("Carry over its roster, calendar and rules.")
)
@click.option("--without", metavar="KIND,...", multiple=True, help=N_("Leave these kinds out."))
@click.option(
    "--rules",
    type=click.Path(path_type=Path),
    metavar="FILE|PRESET",
    help=N_("Play by this ruleset."),
)
@league_options
def new(
    name: str,
    seed: int | None,
    empty: bool,
    source: str | None,
    without: tuple[str, ...],
    rules: Path | None,
) -> None:
    if empty and source is not None:
        raise click.UsageError(_("Choose either --empty or --from."))
    # PowerShell turns drivers,teams into "drivers teams".
    left_out = [kind_named(word).name for word in " ".join(without).replace(",", " ").split()]
    ruleset = named_rules(rules) if rules else None
    plan = seasons.NewSeason(name, seed, source, ROSTER_KINDS if empty else left_out, ruleset)
    forget_season()
    league = open_league(create=source is None)
    with league.reading(seasons.start(league, plan).name) as season:
        offer = [] if rules or source else _offer_of_presets()
        tell("\n".join([season_summary(season), *offer, next_step(season)]))


def _offer_of_presets() -> list[str]:
    heading = _("It plays by the first of these. `fnexx rules preset NAME` changes that.")
    return [heading, *(f"  {preset.name}: {preset.feel}" for preset in presets())]


@season_.command("list", help=N_("List the seasons."), examples=["fnexx season list"])
@format_option
@pass_league
def list_(league: League, format: str) -> None:
    with league.reading_all() as stored:
        show(seasons_table(stored), format)


@season_.command("use", help=N_("Make a season current."), examples=["fnexx season use 2027"])
@click.argument("name")
@pass_league
def use(league: League, name: str) -> None:
    forget_season()
    with league.reading(name) as season:
        name, season_id = season.name, season.row.id
    seasons.use(league, season_id)
    with league.reading(name) as season:
        tell(_("The current season is {season}.").format(season=season.name))
        tell(next_step(season))


@season_.command(
    "run", help=N_("Run the remaining rounds."), examples=["fnexx season run --until 9"]
)
@click.option("--until", type=int, metavar="ROUND", help=N_("Stop after this round."))
@format_option
@pass_league
def run(league: League, until: int | None, format: str) -> None:
    with league.reading() as season:
        name, rounds = season.name, racing.rounds_to_run(season, until)
    with progress(len(rounds), name) as advance:
        for meeting in racing.run_rounds(league, name, rounds):
            warn_if_resumed(meeting)
            advance(int(not meeting.sprint))
    with league.reading(name) as season:
        tell("\n".join([*winners_lines(season, rounds), ""]), format)
        show_standings(StandingsView(season, "drivers"), format)
        tell(next_step(season), format)


@season_.command(
    "delete",
    help=N_("Delete a season with all its results, after a backup."),
    examples=["fnexx season delete demo --yes"],
)
@click.argument("name")
@yes_option
@pass_league
def delete(league: League, name: str, yes: bool) -> None:
    with league.reading(name) as season:
        if yes and loose_key(name) != loose_key(season.name):
            cause = _("With --yes, give the season's whole name: {name}")
            raise Refusal(cause.format(name=season.name))
        question = _("Delete season {season}, with {count} of its rounds run?")
        name, question = season.name, question.format(season=season.name, count=len(season.played))
    confirm(question, yes)
    current = seasons.erase(league, season.row.id)
    tell(_("Deleted season {season}. `fnexx undo` brings it back.").format(season=name))
    if current:
        tell(_("The current season is {season}.").format(season=current.name))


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
