import pytest

from fnexx.league.league import League
from tests.support.app import page, visitor
from tests.support.leagues import LEAGUE
from tests.support.operations import start


def test_without_a_league_it_offers_to_start_one_and_makes_no_file_until_then():
    client = visitor()
    assert "Start your first season" in page(client, "/")
    assert "A name cannot be empty." in client.post("/seasons", data={"name": " "}).text
    assert not LEAGUE.exists()
    home = page(client, client.post("/seasons", data={"name": "第1期"}).json["go"])
    assert "第1期 The next round · Round 1 Surfers Paradise To the board" in home


@pytest.mark.parametrize(
    ("origin", "leads_to", "drivers", "rounds"),
    [("sample", "", 26, 18), ("workbook", "/import", 0, 18), ("empty", "", 0, 0)],
)
def test_the_three_ways_to_begin(origin, leads_to, drivers, rounds):
    reply = visitor().post("/seasons", data={"name": "2027", "origin": origin}).json
    assert reply["go"] == f"/seasons/1{leads_to}"
    with League(LEAGUE).reading() as season:
        assert (len(season.drivers), len(season.calendar)) == (drivers, rounds)


def test_a_season_starts_from_an_earlier_one_with_a_preset_and_a_seed(league):
    client = visitor()
    assert "grand-prix Our variant: the leader can pull away" in page(client, "/seasons")
    form = {"name": "2028", "origin": "earlier", "source": "2027", "preset": "grand-prix"}
    client.post("/seasons", data=form | {"seed": "９００７１９９２５４７４０９９３"})
    with league.reading() as season:
        assert (season.name, len(season.drivers), season.row.seed) == ("2028", 6, 2**53 + 1)
        assert season.rules.challenge.leader_rolls


@pytest.mark.parametrize(
    ("form", "field", "cause"),
    [
        ({"name": "2027"}, "name", "There is already a season called 2027."),
        ({"name": "2028", "seed": "1.5"}, "seed", "A seed is a whole number."),
    ],
)
def test_a_refusal_names_its_field(league, form, field, cause):
    reply = visitor().post("/seasons", data=form).json
    assert cause in reply["refused"]
    assert reply["field"] == field


def test_another_season_can_be_looked_at_made_current_and_deleted(league):
    start(league, "2028", source="2027")
    client = visitor()
    assert "Make it the current season" in page(client, "/seasons/1")
    assert client.get("/").location == "/seasons/2"
    client.post("/seasons/1/use")
    assert client.get("/").location == "/seasons/1"
    client.post("/seasons/1/delete")
    assert client.get("/").location == "/seasons/2"
    assert "That season is no longer in the league. Seasons" in page(client, "/seasons/1")


def test_each_browser_has_its_own_language(league):
    english, japanese = visitor(), visitor()
    japanese.set_cookie("fnexx-language", "ja")
    assert "サーファーズパラダイス 盤面へ" in page(japanese, "/")
    assert "Surfers Paradise To the board" in page(english, "/")
