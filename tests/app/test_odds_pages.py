from fnexx.league import rule_changes
from fnexx.league.league import League
from fnexx.league.races import racing
from tests.support.app import page, visitor, words
from tests.support.forecasts import findings
from tests.support.leagues import LEAGUE
from tests.support.operations import add, change, id_of, run_season, start

ODDS = "/seasons/1/odds"


def test_the_same_runs_and_seed_give_the_commands_figures_and_change_nothing(small):
    before = LEAGUE.read_bytes()
    for view, line in (("drivers", "odds"), ("race-teams", "odds teams --race")):
        best = small.json(f"{line} --runs 20 --seed 3")[0]
        name = " ".join(best[key] for key in ("driver", "team") if key in best)
        chart = findings(visitor(), ODDS, view=view, runs="２０", seed=3)
        assert f"{name} {best['chance']:.1%}" in chart
    assert LEAGUE.read_bytes() == before


def test_strategy_is_for_the_driver_in_the_address_whose_name_stays_text(league):
    driver, client = id_of(league, "drivers", "Cy"), visitor()
    change(league, "drivers", "Cy", name="<b>Cy</b>")
    chosen = f'<option value="{driver}" selected>&lt;b&gt;Cy'
    assert chosen in client.get(f"{ODDS}?view=strategy&driver={driver}").text
    assert "plans for <b>Cy</b>" in findings(client, f"{ODDS}/strategy", driver=driver, runs=2)
    assert "has no such driver" in client.post(f"{ODDS}/strategy", data={"driver": "x"}).text


def test_asking_again_finds_the_same_figures_until_the_season_changes(league):
    client = visitor()
    first = findings(client, ODDS, runs=4)
    again = client.post(ODDS, data={"runs": 4}).json
    assert (again["state"], words(again["chart"])) == ("finished", first)
    assert client.get(f"{again['address']}?drawn=4").json["chart"] is None
    rule_changes.change(league, {"pits.loss": 3})
    assert client.post(ODDS, data={"runs": 4}).json["address"] != again["address"]
    assert visitor().get(again["address"]).json == {"isLost": True}


def test_after_a_race_the_first_reply_has_the_commands_new_odds(small):
    league, client = League(LEAGUE), visitor()
    racing.race(league)
    findings(client, ODDS, runs=20)
    racing.race(league)
    reply = client.post(ODDS, data={"view": "teams", "runs": 20}).json
    assert (reply["state"], reply["done"]) == ("finished", 20)
    best = small.json(f"odds teams --runs 20 --seed {reply['count'].split()[-1]}")[0]
    assert f"{best['team']} {best['chance']:.1%}" in words(reply["chart"])


def test_of_large_forecasts_only_the_last_two_are_kept(league, monkeypatch):
    monkeypatch.setattr("fnexx.app.forecast_routes._KEPT_EFFORT", 0)
    client = visitor()
    begun = [client.post(ODDS, data={"runs": 1, "seed": seed}).json for seed in range(3)]
    assert ["isLost" in client.get(it["address"]).json for it in begun] == [True, False, False]


def test_a_bad_number_of_runs_is_refused_at_its_field(league):
    reply = visitor().post(ODDS, data={"runs": "0"}).json
    assert reply["field"] == "runs"
    assert 'Runs cannot be "0"' in words(reply["refused"])
    assert visitor().get(f"{ODDS}?view=nonsense").status_code == 404


def test_an_incomplete_season_links_to_what_it_lacks(league):
    add(league, "drivers", "Gus", team="Red")
    assert "/seasons/1/roster/drivers?name=Gus" in visitor().post(ODDS).json["refused"]
    start(league, "2028", without=("drivers", "teams", "calendar"))
    empty = visitor().post("/seasons/2/odds", data={"view": "strategy"}).json
    assert "There are no race drivers." in empty["refused"]


def test_a_finished_season_says_so(league):
    run_season(league)
    assert "nothing left to forecast. See the final standings" in page(visitor(), ODDS)
