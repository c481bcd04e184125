from fnexx.race.ruleset.keys import Points
from fnexx.season import records
from fnexx.season.records import PastSeason, Streak, When
from fnexx.season.results import Placing, RoundResult

WIN = Placing(1, 7, 1, "finished", grid=1)
SECOND = Placing(2, 7, 2, "finished", grid=2, fastest_lap=True)
UPSET = [Placing(2, 7, 1, "finished", grid=2), Placing(1, 7, None, "retired", grid=1)]


def past(name, races, finished=True):
    rounds = [RoundResult(number, lines) for number, lines in enumerate(races, 1)]
    circuits = {result.round: 100 + result.round for result in rounds}
    return PastSeason(name, Points((9, 6), 0, 0, 0), rounds, circuits, finished)


SEASONS = [
    past("A", [UPSET, [WIN, SECOND], [WIN, SECOND]]),
    past("B", [[WIN, Placing(2, 7, None, "dnq")], UPSET], finished=False),
]


def test_careers_count_titles_of_finished_seasons_only():
    second, first = records.careers(SEASONS, "drivers")
    assert (second.id, second.titles, second.starts, second.wins, second.points) == (2, 1, 4, 2, 30)
    assert (first.titles, first.starts, first.poles, first.retirements) == (0, 5, 5, 2)
    (team,) = records.careers(SEASONS, "teams")
    assert (team.starts, team.wins, team.podiums, team.fastest_laps) == (5, 5, 7, 2)


def test_a_streak_runs_on_into_the_next_season():
    wins = [streak for streak in records.longest_streaks(SEASONS) if streak.kind == "wins"]
    assert wins == [Streak("wins", 1, 3, When("A", 2), When("B", 1))]


def test_head_to_head_and_team_mates():
    duel = records.head_to_head(SEASONS, 1, 2)
    assert (duel.races, duel.race, duel.grid) == (5, [3, 2], [5, 0])
    assert records.team_mate_duels(SEASONS) == [duel]


def test_circuit_winners():
    winners = records.circuit_winners(SEASONS)
    assert winners == {101: [2, 1], 102: [1, 2], 103: [1]}
    assert records.most_wins(winners[101]) == ([2, 1], 1)
