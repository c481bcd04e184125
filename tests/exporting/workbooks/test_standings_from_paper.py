from fnexx.league.league import Step
from fnexx.league.races.paper import store_paper
from fnexx.race.paper import CarFacts, RaceFacts
from fnexx.season.results import RaceKey
from tests.support.operations import enter_results, id_of
from tests.support.printed import at, find, stored


def test_a_paper_chart_keeps_its_gaps_and_only_a_whole_one_counts_turns_led(small, league):
    enter_results(league, "Ann Bob", "Ann Bob")
    bob = id_of(league, "drivers", "Bob")
    with league.changing(Step("test")) as season:
        for number, places in ((1, {1: 1, 2: 1}), (2, {2: 1})):
            facts = RaceFacts(distance=3), {bob: CarFacts(positions=places)}
            store_paper(season.session, season.row.id, RaceKey(number), *facts)
    small("export standings -o ours.xlsx")
    workbook = stored("ours.xlsx")
    race = workbook["R2 Paul Ricard"]
    name = find(race, "Bob", start=find(race, "Positions turn by turn").column)
    assert [cell.value for cell in race[name.row][name.column :]] == [None, None, 1, 2]
    assert len(race._charts[0].series) == 2
    figures = workbook["Statistics"]
    assert [at(figures, driver, "Turns led").value for driver in ("Ann", "Bob")] == [1, 2]
