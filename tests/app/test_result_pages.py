from tests.support.app import RACE, page, visitor, words
from tests.support.operations import enter_results, id_of, placings, run_season, standings

ROUND = "/seasons/1/round-1"


def test_a_round_that_is_over_leads_to_its_report(league):
    run_season(league)
    client = visitor()
    assert client.get(RACE).location == ROUND
    assert "Back to the board" not in page(client, RACE)
    assert "Back to the board" in page(client, "/seasons/1/round-3")
    assert 'href="/seasons/1/round-2"' in client.get("/seasons/1/results").text


def test_what_is_not_there_is_said_so(league):
    client = visitor()
    for end in ("", "/log", "/penalties"):
        assert "Round 1 has not been run. The next round" in page(client, ROUND + end)
    assert "Season 2027 has no round 9." in page(client, "/seasons/1/round-9/result")
    assert client.get("/seasons/1/round-2/board").location == "/seasons/1"
    assert client.get("/nowhere").status_code == 404


def test_the_results_of_a_season_without_any_lead_to_its_first_round(league):
    assert "No round has been run yet. Back to the season" in page(visitor(), "/seasons/1/results")
    enter_results(league, "Ann Bob")
    assert "No round has been run yet." not in page(visitor(), "/seasons/1/results")


def test_the_log_can_be_cut_down_to_one_driver(league):
    run_season(league, until=1)
    client = visitor()
    assert "Bob, attempt 1" in page(client, f"{ROUND}/log")
    anns = page(client, f"{ROUND}/log?driver={id_of(league, 'drivers', 'Ann')}")
    assert "Ann, attempt 1" in anns
    assert "Bob, attempt 1" not in anns


def test_the_standings_after_any_round_and_under_other_points(league):
    enter_results(league, "Ann Bob", "Bob Ann")
    client = visitor()
    assert "1 Ann Red 77 1 2 Bob Red 5" in page(client, "/seasons/1/standings?after=1&points=77,5")
    refused = client.get("/seasons/1/standings?points=nonsense").text
    assert 'value="nonsense"' in refused
    assert "The presets are" in refused


def test_the_records_compare_any_two_drivers(league):
    client = visitor()
    assert "No races yet." in page(client, "/seasons/1/records")
    enter_results(league, "Ann Cy", "Ann Cy", "Cy Ann")
    ann, cy = (id_of(league, "drivers", name) for name in ("Ann", "Cy"))
    assert "Ann Cy 3 2-1" in page(client, f"/seasons/1/records?driver={ann}&rival={cy}")


def test_a_penalty_is_given_and_lifted(league):
    enter_results(league, "Ann Bob Cy")
    client, before = visitor(), standings(league, "teams")
    form = {"accused": f"t{id_of(league, 'teams', 'Red')}", "ruling": "deduct", "reason": "<floor>"}
    assert client.post(f"{ROUND}/penalties", data=form | {"amount": "x"}).json["field"] == "amount"
    reply = client.post(f"{ROUND}/penalties", data=form | {"amount": "５"}).json
    assert reply["notices"][0] == "Red loses 5 points: <floor>"
    assert "Red loses 5 points: <floor> Lift" in page(client, f"{ROUND}/penalties")
    client.post(f"{ROUND}/penalties/lift", data=form)
    assert standings(league, "teams") == before


def test_a_typed_result_marks_every_box_that_is_wrong(league):
    ann, bob, cy = (id_of(league, "drivers", name) for name in ("Ann", "Bob", "Cy"))
    form = {"driver": [ann, bob, cy], "fastest_lap": bob, f"position-{ann}": "1"}
    client = visitor()
    wrong = {f"position-{bob}": "1", f"grid-{cy}": "x"}
    reply = client.post(f"{ROUND}/result", data=form | wrong).json
    assert reply["others"] == [*wrong]
    assert "Bob: Ann has that place already." in words(reply["refused"])
    assert client.post(f"{ROUND}/result", data=form | {f"position-{bob}": "2"}).json["go"] == ROUND
    assert [line.fastest_lap for line in placings(league).values()] == [False, True]
