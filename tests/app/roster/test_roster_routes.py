import json
import re

import pytest

from fnexx.app.addresses import roster_address
from fnexx.league.races.entries import driving_value
from fnexx.league.roster.fields import ROSTER_KINDS
from tests.support.app import visitor, words
from tests.support.operations import add, change, enter_results, id_of, remove, start

ROSTER = "/seasons/1/roster"


@pytest.fixture
def client(league):
    return visitor()


def state(client, address):
    return json.loads(re.search(r'id="state"[^>]*>(.*?)</script', client.get(address).text)[1])


def rows(client, kind):
    found = client.get(f"{ROSTER}/{kind}/state").json["grids"][kind]["rows"]
    return {row["name"]: row for row in found}


def post(client, act, *lines, **form):
    return client.post(f"{ROSTER}/{act}", data={"lines": json.dumps(lines), **form}).json


def test_each_kind_has_a_column_for_each_field_even_when_empty(league, client):
    start(league, "2028", without=tuple(ROSTER_KINDS))
    for season in (1, 2):
        for name, kind in ROSTER_KINDS.items():
            grid = state(client, roster_address(season, name))["grids"][name]
            assert len(grid["columns"]) == len(kind.fields)
            assert bool(grid["rows"]) == (season == 1)
    assert client.get(f"{ROSTER}/results").status_code == 404


def test_a_link_opens_on_its_cell(league, client):
    def start_of(kind, **cell):
        return state(client, roster_address(1, kind, **cell))["start"]

    bob, maker = id_of(league, "drivers", "Bob"), id_of(league, "tyres", "Yokosuka")
    assert start_of("drivers", name="Bob", field="low") == {"key": str(bob), "field": "low"}
    assert start_of("calendar", name=2, field="circuit") == {"key": "2", "field": "circuit"}
    assert start_of("drivers", name="Nobody", field="low") is None
    soft = {"name": "Yokosuka", "compound": "soft", "field": "grip"}
    assert start_of("tyres", **soft)["key"] == f"{maker}:soft"
    remove(league, "tyres", "Yokosuka", "soft")
    assert start_of("tyres", **soft)["begun"] == {"maker": "Yokosuka", "compound": "soft"}


def test_what_is_needed_and_what_is_in_force_are_marked(league, client):
    add(league, "drivers", "Gus", high=1, medium=1)
    add(league, "drivers", "Hal", role="reserve")
    add(league, "circuits", "Aida", laps=68)
    drivers = rows(client, "drivers")
    assert (drivers["Gus"]["missing"], drivers["Hal"]["missing"]) == (["team", "low"], [])
    assert rows(client, "circuits")["Aida"]["implied"] == {"turns": "25"}


def test_a_refusal_names_its_cells_and_a_name_stays_text(client):
    ann = rows(client, "drivers")["Ann"]["key"]
    reply = post(client, "drivers/cells", [ann, {"low": "1"}], [None, {"team": "<b>X</b>"}])
    (cell,) = reply["cells"]
    assert (cell["line"], cell["field"], reply["has_new_names"]) == (1, "team", True)
    assert "&lt;b&gt;X" in cell["reason"]
    reply = post(client, "drivers/cells", [None, {"name": "</script><b>"}])
    shown = state(client, f"{ROSTER}/drivers")["grids"]["drivers"]["rows"][-1]
    assert (shown["key"], shown["name"]) == (reply["keys"]["0"], "</script><b>")


def test_a_page_that_is_out_of_date_changes_nothing(league, client):
    seen = client.get(f"{ROSTER}/drivers/state").json["version"]
    ann = rows(client, "drivers")["Ann"]["key"]
    change(league, "drivers", "Ann", high=1)
    form = {"amount": 1, "driver": ann, "other": 0, "team": "Blue", "role": "race"}
    form |= {"gone": "Ann", "kept": "Bob", "seen": seen}
    for act in ("cells", "adjust", "remove", "transfer", "swap", "merge"):
        reply = post(client, f"drivers/{act}", [ann, {"high": "9"}], **form)
        assert "changed elsewhere" in reply["refused"], act
    assert rows(client, "drivers")["Ann"]["cells"]["high"] == "1"


def test_the_tools_act_and_warn(league, client):
    ann, cy, flo = (rows(client, "drivers")[name]["key"] for name in ("Ann", "Cy", "Flo"))
    post(client, "drivers/swap", driver=ann, other=cy)
    post(client, "drivers/adjust", [ann, {"high": "", "low": ""}], amount="+2")
    cells = rows(client, "drivers")["Ann"]["cells"]
    assert [cells[name] for name in ("team", "high", "medium", "low")] == ["Blue", *"868"]
    reply = post(client, "drivers/transfer", driver=ann, team="Green", role="race driver")
    assert "Blue with 1 car, Green with 3 cars" in words(reply["notes"])
    assert "Ann's Team, Blue → Green" in words(reply["steps"])
    assert "Bob is now part of Cy" in post(client, "drivers/merge", gone="Bob", kept="Cy")["notes"]
    assert "Removed driver Flo" in post(client, "drivers/remove", [flo, {}])["notes"]
    enter_results(league, "Ann")
    assert "role to reserve" in post(client, "drivers/remove", [ann, {}])["refused"]
    assert list(rows(client, "drivers")) == ["Ann", "Cy", "Di", "Ed"]


def test_lines_that_no_page_would_send_are_a_bad_request(client):
    for lines in ("", "3", '[["x", {}]]', "[[1, {}]]", "[[null, 3]]"):
        assert client.post(f"{ROSTER}/drivers/cells", data={"lines": lines}).status_code == 400


def test_a_team_sheet_adds_up_each_value_or_says_what_is_missing(league, client):
    red, ann = id_of(league, "teams", "Red"), id_of(league, "drivers", "Ann")
    monaco = id_of(league, "circuits", "Monaco")
    change(league, "drivers", "Bob", low="")
    with league.reading() as season:
        total = sum(driving_value(season, ann, monaco, "hard", "heavy")[3].values())
    sheet = state(client, f"{ROSTER}/teams/{red}?circuit={monaco}&tyre=hard&weather=heavy")
    values = words(sheet["parts"]["values"])
    assert "Wrong tyre for the weather" in values
    assert f"Driving value {total} Bob The driver Bob lacks: low. Fill it in" in values
    assert "A change to Yokosuka also reaches Green." in words(sheet["parts"]["sharing"])
    usual, unknown = (f"{ROSTER}/teams/{red}{it}" for it in ("", "?circuit=x&tyre=y&weather=z"))
    assert state(client, unknown) == state(client, usual)


def test_a_team_with_nothing_yet_has_a_sheet(league, client):
    start(league, "2028", without=tuple(ROSTER_KINDS))
    add(league, "teams", "Bare")
    sheet = state(client, f"/seasons/2/roster/teams/{id_of(league, 'teams', 'Bare')}")
    assert "needs a circuit" in sheet["parts"]["values"]
    assert [kind for kind, grid in sheet["grids"].items() if grid["rows"]] == ["teams"]
