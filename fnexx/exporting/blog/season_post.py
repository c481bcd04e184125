"""A season's review, or the story so far of one that is not over."""

from collections.abc import Iterator

from fnexx.common.i18n import _, comma_list, sentences
from fnexx.common.table import Column, Table
from fnexx.exporting.blog import season_story
from fnexx.exporting.blog.post import Block, Bullets, Heading, Picture, Post, pictured
from fnexx.exporting.report.championship import Listing, championships
from fnexx.exporting.report.narrative import narrate
from fnexx.exporting.report.rounds import RoundReport
from fnexx.league.stored_season import StoredSeason
from fnexx.views.cast import Cast, Entrant

_RACES_RECALLED = 3
_RECALLED_FROM_GRID = 6
_RECALLED_WITH_TURNS_LEFT = 2


def season_post(season: StoredSeason) -> Post:
    latest, cast = season.latest(season.played), Cast(season)
    drivers, *teams = championships(season, cast)
    races = [RoundReport(season, cast, number) for number in season.played]
    caption = season.name
    if season.remaining:
        caption = _("{season}, after round {round}").format(season=season.name, round=latest)
    story = season_story.SeasonStory(season, drivers)
    blocks: list[Block] = [sentences(*story.opening())]
    if fight := sentences(*story.title_fight()):
        blocks += [Heading(_("The title fight")), fight]
    if chart := drivers.chart():
        blocks.append(Picture("points", chart.title, caption, chart))
    blocks += [Heading(_("The winners")), sentences(*story.winners())]
    if honours := drivers.honours():
        line = _("{label}: {value}")
        blocks.append(Bullets([line.format(label=key, value=it) for key, it in honours.items()]))
    blocks.append(pictured(_winners(cast, races), "winners", _("The winners"), caption))
    if recalled := list(_races_to_remember(races)):
        blocks += [Heading(_("Races to remember")), *recalled]
    blocks.append(Heading(drivers.title))
    blocks.append(pictured(drivers.listing(), "standings", drivers.title, caption))
    for it in teams:
        blocks += [Heading(it.title), sentences(*it.story())]
        blocks.append(pictured(it.listing(), "teams", it.title, caption))
    champions = [str(season.shown("drivers", it.id)) for it in drivers.view.fight.champions()]
    title = _("{season} in review: the title goes to {names}")
    if season.remaining or not champions:
        title = _("{season} so far, after round {round}")
    names = comma_list(champions)
    return Post(title.format(season=season.name, names=names, round=latest), blocks)


def _winners(cast: Cast, races: list[RoundReport]) -> Listing:
    rows = []
    for race in races:
        placings, shown = race.season.results[race.number].placings, race.season.shown
        first = next((line for line in placings if line.position == 1), None)
        pole = next((race.drivers[line.driver_id].short for line in placings if line.on_pole), None)
        rows.append(
            {
                "round": race.number,
                "race": race.name,
                "driver": race.winner and race.winner.name,
                "team": first and shown("teams", first.team_id),
                "pole": pole,
            }
        )
    columns = [
        Column("round", _("Round")),
        Column("race", _("Race")),
        Column("driver", _("Winner")),
        Column("team", _("Team")),
        Column("pole", _("Pole")),
    ]
    nobody = Entrant("", "", "", cast.liveries[None])
    return Listing(Table(columns, rows), [race.winner or nobody for race in races])


def _races_to_remember(races: list[RoundReport]) -> Iterator[str]:
    """The win from furthest back, then those that were decided last, each in its own opening."""
    stories = {race: narrate(race) for race in races if race.winner}

    def grid(race: RoundReport) -> int:
        return race.season.results[race.number].placings[0].grid or 0

    climbs = sorted((it for it in stories if grid(it) >= _RECALLED_FROM_GRID), key=grid)[-1:]
    left = {race: it.turns_left for race, it in stories.items() if it.turns_left is not None}
    late = (race for race in left if left[race] <= _RECALLED_WITH_TURNS_LEFT)
    close = sorted(late, key=lambda race: (left[race], -grid(race)))
    chosen = [*dict.fromkeys([*climbs, *close])][:_RACES_RECALLED]
    for race in sorted(chosen, key=lambda race: race.number):
        yield _("Round {round}, {race}. {story}").format(
            round=race.number, race=race.name, story=sentences(*stories[race].opening)
        )
