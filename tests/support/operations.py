"""The league's operations and what they leave, with names in place of ids."""

from fnexx.league import seasons
from fnexx.league.history import History
from fnexx.league.league import Step
from fnexx.league.races import racing, sanctions, storing
from fnexx.league.roster import edits, merging
from fnexx.league.roster.fields import ROSTER_KINDS
from fnexx.league.verifying import check_file, check_round
from fnexx.season import records
from fnexx.season.results import Placing

# Acting


def start(league, name, **plan):
    return seasons.start(league, seasons.NewSeason(name, **plan))


def season_id(league, name):
    with league.reading(name) as season:
        return season.row.id


def id_of(league, kind, name):
    return edits.find(league, ROSTER_KINDS[kind], name).id


def add(league, kind, subject, **values):
    kind = ROSTER_KINDS[kind]
    return edits.add(league, kind, {edits.subject_field(kind): subject, **values})


def add_driver(league, name, team, rating=6):
    return add(league, "drivers", name, team=team, high=rating, medium=rating, low=rating)


def change(league, kind, subject, **values):
    key = edits.find(league, ROSTER_KINDS[kind], str(subject), values.get("compound"))
    return edits.change(league, ROSTER_KINDS[kind], key, values)


def adjust(league, kind, subject, compound=None, **amounts):
    key = edits.find(league, ROSTER_KINDS[kind], str(subject), compound)
    return edits.adjust(league, ROSTER_KINDS[kind], key, amounts)


def remove(league, kind, subject, compound=None):
    key = edits.find(league, ROSTER_KINDS[kind], str(subject), compound)
    return edits.remove(league, ROSTER_KINDS[kind], key)


def merge(league, kind, gone, kept):
    with league.reading() as season:
        ids = [merging.find(season, ROSTER_KINDS[kind], name) for name in (gone, kept)]
    return merging.merge(league, ROSTER_KINDS[kind], *ids)


def accused(league, name, kind="drivers"):
    return sanctions.Accused(kind, id_of(league, kind, name))


def run_season(league, until=None):
    with league.reading() as season:
        name, rounds = season.name, racing.rounds_to_run(season, until)
    return list(racing.run_rounds(league, name, rounds))


def enter_results(league, *orders):
    """Results without logs. Each order names the finishers of one round, the winner first."""
    with league.changing(Step("test")) as season:
        for number, order in enumerate(orders, 1):
            drivers = enumerate((season.find("drivers", name) for name in order.split()), 1)
            lines = [Placing(row.id, row.team_id, place, "finished") for place, row in drivers]
            storing.store_result(season, number, lines)


# Looking


def played(league):
    with league.reading() as season:
        return season.played


def placings(league, number=1, sprint=False):
    """By driver, in finishing order."""
    with league.reading() as season:
        lines = season.result(number, sprint).placings
        return {season.shown("drivers", line.driver_id): line for line in lines}


def standings(league, championship="drivers", **view):
    """By name, the leader first."""
    with league.reading() as season:
        rows = season.standings(championship, **view)
        return {season.shown(championship, row.id): row for row in rows}


def events(league, number=1, sprint=False):
    with league.reading() as season:
        return season.logged(number, sprint).events


def careers(league, championship="drivers"):
    with league.reading_all() as stored:
        history = History(stored)
        found = records.careers(history.seasons, championship)
        return {history.shown(championship, career.id): career for career in found}


def verdicts(league):
    """What verifying makes of the rounds of every season, once the file itself has passed."""
    check_file(league)
    with league.reading_all() as stored:
        return {check_round(it, *race).verdict for it in stored for race in it.races_begun}
