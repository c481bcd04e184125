from tests.support.app import RACE, page, visitor
from tests.support.leagues import LEAGUE
from tests.support.operations import add, run_season, start


def test_without_a_league_it_offers_to_start_one_and_makes_no_file_until_then():
    client = visitor()
    assert "Start your first season" in page(client, "/")
    assert "A name cannot be empty." in client.post("/seasons", data={"name": " "}).text
    assert not LEAGUE.exists()
    home = page(client, client.post("/seasons", data={"name": "第1期"}).json["go"])
    assert "第1期 The next round · Round 1 Surfers Paradise To the board" in home


def test_a_season_starts_from_an_earlier_one_and_a_name_in_use_is_refused_at_its_field(league):
    client = visitor()
    refused = client.post("/seasons", data={"name": "2027", "source": "2027"}).json
    assert "There is already a season called 2027." in refused["refused"]
    assert refused["field"] == "name"
    client.post("/seasons", data={"name": "2028", "source": "2027"})
    with league.reading() as season:
        assert (season.name, len(season.drivers)) == ("2028", 6)


def test_the_presets_are_offered_with_how_each_feels(league):
    client = visitor()
    assert "grand-prix Our variant: the leader can pull away" in page(client, "/seasons")
    client.post("/seasons", data={"name": "2028", "source": "2027", "preset": "grand-prix"})
    with league.reading() as season:
        assert season.rules.challenge.leader_rolls


def test_another_season_can_be_looked_at_and_then_made_current(league):
    start(league, "2028", source="2027")
    client = visitor()
    assert "Make it the current season" in page(client, "/seasons/1")
    assert client.get("/").location == "/seasons/2"
    client.post("/seasons/1/use")
    assert client.get("/").location == "/seasons/1"


def test_what_keeps_the_next_round_from_running_is_named(league):
    add(league, "drivers", "Gus", team="Red")
    client = visitor()
    assert "The next round cannot be run yet The driver Gus lacks" in page(client, "/")
    assert "The driver Gus lacks" in page(client, RACE)


def test_a_round_that_is_over_leads_to_its_report(league):
    run_season(league)
    client = visitor()
    assert "Season 2027 is over" in page(client, "/")
    assert client.get(RACE).location == "/seasons/1/round-1"
    assert "Back to the board" not in page(client, RACE)
    assert "Back to the board" in page(client, "/seasons/1/round-3")
    assert 'href="/seasons/1/round-2"' in client.get("/seasons/1").text


def test_what_is_not_there_is_said_so(league):
    client = visitor()
    assert "That season is no longer in the league." in page(client, "/seasons/9")
    assert "Round 2 has not been run." in page(client, "/seasons/1/round-2")
    assert client.get("/seasons/1/round-2/board").location == "/seasons/1"
    assert client.get("/nowhere").status_code == 404


def test_each_browser_has_its_own_language(league):
    english, japanese = visitor(), visitor()
    japanese.set_cookie("fnexx-language", "ja")
    assert "サーファーズパラダイス 盤面へ" in page(japanese, "/")
    assert "Surfers Paradise To the board" in page(english, "/")
