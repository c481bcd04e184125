from tests.support.app import RACE, page, version_on, visitor
from tests.support.operations import add, played, run_season, start

HOME = "/seasons/1"


def test_each_thing_that_is_missing_is_a_link_to_its_cell(league):
    add(league, "drivers", "Gus & Co", team="Red")
    add(league, "drivers", "Hal", high=5, medium=5, low=5)
    client = visitor()
    assert "The next round cannot be run yet The driver Gus & Co lacks" in page(client, HOME)
    markup = client.get(HOME).text
    assert 'id="next" href="/seasons/1/roster/drivers?name=Gus+%26+Co&amp;field=high"' in markup
    assert 'href="/seasons/1/roster/drivers?name=Hal&amp;field=team"' in markup
    assert "The driver Hal lacks" in page(client, RACE)


def test_rounds_are_run_a_race_to_a_request_in_the_season_of_the_page(league):
    start(league, "2028", source="2027")
    client, form = visitor(), {"until": 2}
    first = client.post(f"{HOME}/run", data=form | {"seen": version_on(client, HOME)}).json
    assert (first["progress"], len(first["lines"])) == (0.5, 1)
    last = client.post(f"{HOME}/run", data=form | first["fields"] | {"seen": first["version"]}).json
    assert last["notices"][0].startswith("Round 2, Paul Ricard: ")
    assert "2 of 3 rounds run" in page(client, HOME)
    assert played(league) == []


def test_a_run_that_is_sent_twice_runs_one_race(league):
    client = visitor()
    form = {"until": 3, "seen": version_on(client, HOME)}
    client.post(f"{HOME}/run", data=form)
    assert "changed elsewhere" in client.post(f"{HOME}/run", data=form).json["refused"]
    assert played(league) == [1]


def test_qualifying_alone_leads_to_the_grid(league):
    client = visitor()
    assert "Qualifying" in page(client, client.post(f"{HOME}/qualify").json["go"])
    assert "Under way · Round 1" in (home := page(client, HOME))
    assert "Qualifying only" not in home


def test_it_has_the_last_race_and_the_title_fight(league):
    run_season(league)
    home = page(visitor(), HOME)
    assert "Season 2027 is over" in home
    assert "at Monaco" in home
    assert "Teams' championship" in home
