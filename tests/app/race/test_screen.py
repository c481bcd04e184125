"""What the screen and its panels show, and the acts that their buttons stand for."""

import re
import time
from random import Random

import pytest

from fnexx.league import rule_changes
from tests.support.app import RACE, Tab, words
from tests.support.hand_play import (
    ANN,
    BOB,
    CY,
    IN_LIST_ORDER,
    NOBODY_MOVES,
    eventful_race,
    logged,
    short_race,
    stops,
)
from tests.support.leagues import sample_league
from tests.support.operations import change, verdicts


@pytest.fixture
def league(built):
    return built(short_race)


@pytest.fixture
def tab(league):
    """Nose to tail in list order, each with value 18, and Bob asked whether to challenge Ann."""
    tab = Tab()
    tab.act("charge", dice="all")
    tab.roll(*IN_LIST_ORDER, *NOBODY_MOVES)
    tab.act("charge", dice="all", managed=[BOB, CY])
    tab.act("go")
    return tab


def within(tab, element):
    pattern = rf'<(\w+) id="{element}".*?</\1>'
    return words(re.search(pattern, tab.screen["parts"]["desk"], re.DOTALL)[0])


def rows(tab):
    found = re.findall(r"<tr class=.*?</tr>", tab.screen["parts"]["tower"], re.DOTALL)
    return [words(row) for row in found]


def test_qualifying_is_a_timing_screen_that_ends_with_pole(league):
    tab = Tab()
    tab.act("charge", dice="all")
    tab.roll("34", "222", "665")
    assert tab.shows("status") == "Qualifying, attempt 1 of 2 fine"
    assert rows(tab)[:3] == ["1 Bo Bob Red S 35 35", "2 An Ann Red S 24 24", "Cy Cy Blue"]
    assert [it["car"] for it in tab.screen["track"]] == [BOB, ANN]
    tab.roll(*["123"] * 10)
    assert within(tab, "question").startswith("Bob takes pole position 1 Bo Bob 35")
    assert tab.shows("status").startswith("Starting grid")


def test_a_knockout_keeps_those_who_are_out_at_the_foot(league):
    rule_changes.change(
        league, {"qualifying.format": "knockout", "qualifying.knockout_cuts": "4,2"}
    )
    tab = Tab()
    tab.act("charge", dice="all")
    tab.roll(*IN_LIST_ORDER[:7], "123")
    assert tab.shows("status").startswith("Qualifying, part 2 of 3")
    kinds = re.findall(r'<tr class="(out)?.*?data-car="(\d)"', tab.screen["parts"]["tower"])
    assert [int(car) for out, car in kinds if out] == [4, 5]
    assert len(kinds) == 6
    tab.act("manage", car=CY)
    tab.roll(*["123"] * 3)
    assert tab.shows("desk").startswith("Which tyres")
    assert tab.shows("status").startswith("Qualifying, part 3 of 3")


def test_the_question_sits_with_its_cars_its_odds_and_its_keys(tab):
    assert tab.screen["lit"] == [BOB, ANN]
    assert re.fullmatch(
        r"Bob \(P2\) is behind Ann at margin 0\. Challenge\? Bo Bob 18 \+ An Ann 18 "
        r"passes \d+% .* hold 0 challenge 7 battle 8",
        within(tab, "question"),
    )
    tab.roll("35")
    assert "Bo Bob 18 + = 26 An Ann 18 +" in within(tab, "question")


def test_the_outcome_stays_when_the_next_question_comes(tab):
    tab.roll("35", "24")
    assert within(tab, "question").startswith("Cy (P3)")
    assert within(tab, "outcome") == (
        "Bob battles Ann: 18 + [3+5] = 26 against 18 + [2+4] = 24, +2. Overtakes. "
        "Bob passes Ann for P1."
    )


def test_the_last_outcome_of_a_managed_car_outlasts_the_computers_rolls(tab):
    tab.act("charge", dice="managed", managed=[BOB])
    tab.act("choose", option="hold")
    assert within(tab, "outcome") == "Bob holds behind Ann at margin 0."
    assert "Flo" in within(tab, "rolls")


def test_a_roll_left_to_the_computer_is_the_outcome_and_an_incident_joins_it(tab):
    tab.act("charge", dice="all")
    tab.roll("56", "")
    assert within(tab, "outcome").startswith("Bob battles Ann")
    tab.act("rule", action="retire", car=5)
    assert "Flo retires" in within(tab, "outcome")


def test_rulings_reach_the_tower_the_card_and_the_log(league, tab):
    for action, field in (("life", "-1"), ("body-damage", "２"), ("mechanical-damage", "1")):
        tab.act("rule", action=action, car=ANN, amount=field)
    tab.act("rule", action="penalise", car=ANN)
    tab.act("rule", action="move", car=ANN, squares="+4")
    tab.act("rule", action="retire", car=5)
    assert rows(tab)[0] == "1 An Ann 11 S -1 3 1"
    assert rows(tab)[1].startswith("2 Bo Bob ★ 4 18")
    assert rows(tab)[-1] == "Fl Flo withdrawn"
    card = tab.panel(f"car?car={ANN}")
    assert "Tyre fade -4 Body damage -2 Mechanical damage -1 Driving value 11" in card
    tab.act("rule", action="weather", weather="heavy")
    tab.act("rule", action="safety-car")
    tab.roll("4")
    assert re.search("heavy rain Safety car: . turns? more", tab.shows("status"))
    tab.act("finish")
    tab.act("rule", action="note", reason="<i>What a race</i>")
    assert "<i>What a race</i>" in tab.panel("finish")
    assert "<i>What a race</i>" in tab.panel("log")
    assert verdicts(league) == {"ok"}


def test_a_card_gives_and_cancels_orders_and_says_where_a_stop_rejoins(league, tab):
    tab.act("order", car=CY, kind="hold", turn="5")
    tab.act("stop", car=CY, turn="3", compound="hard")
    tab.act("stop", car=CY, turn="6", compound="soft")
    card = tab.panel(f"car?car={CY}")
    assert "hold until turn 5 Cancel ⚑ stop on turn 3 for hard tyres Cancel" in card
    assert "A stop costs about 6 squares: P6 if nobody else stops." in card
    tab.act("cancel", car=CY, kind="stop", turn="6")
    tab.act("finish")
    assert stops(league, CY) == [(3, "hard")]


def test_a_car_can_be_handed_over_or_its_dice_left_to_the_computer(tab):
    tab.act("own-dice", car=ANN)
    tab.act("manage", car=BOB)
    assert within(tab, "question").startswith("Bob (P2) rolls to challenge Ann")
    tab.roll("56")
    assert within(tab, "outcome").startswith("Bob battles Ann")


def test_a_correction_shows_what_it_would_drop_before_it_is_made(league, tab):
    tab.roll("35", "24")
    tab.act("choose", option="hold")
    number = re.search(
        r"correction\?roll=(\d+)", tab.screen["parts"]["desk"].split('id="rolls"')[1]
    )[1]
    assert "Turn 2, Bob: challenge [3+5]" in tab.panel(f"correction?roll={number}")
    preview = tab.panel(f"correction?roll={number}&dice=66")
    assert "would be dropped: 2 Turn 2, Bob: battle Turn 2, Ann: defence [2+4]" in preview
    assert "Bob challenges Ann: 18 + [6+6] = 30. Double 6: a flying lap." in preview
    assert logged(league, "battle")
    reply = tab.panel(f"correction?roll={int(number) + 2}&dice=65")
    assert "Places as they stand now: Ann 2→1 Bob 1→2" in reply
    tab.act("correct", roll=number, dice="66")
    assert (logged(league, "battle"), len(logged(league, "hold", CY))) == ([], 1)


def test_the_flag_brings_the_result_and_the_next_round_offers_the_same_cars(tab):
    assert "refusal" in tab.client.get(f"{RACE}/panels/finish").json
    tab.act("finish")
    finish = tab.panel("finish")
    for part in ("wins", "Next: Paul Ricard", "Result", "Drivers' championship"):
        assert part in finish
    charge = tab.client.get("/seasons/1/round-2/board/panels/charge").json["html"]
    assert len(re.findall(r'name="managed" value="\d" checked', charge)) == 2
    assert 'value="all" checked' in charge


def test_odds_are_worked_out_in_the_background_for_one_question_only(tab, monkeypatch):
    monkeypatch.setattr("fnexx.league.forecasts.QUICK_EFFORT", 3_000)
    tab.act("rule", action="move", car=CY, squares="40")
    tab.client.post(f"{RACE}/odds/start")
    while "Stop" in (odds := tab.panel("odds")):
        time.sleep(0.01)
    assert "over 45 simulated races" in odds
    assert " Cy Cy 1 " in odds
    tab.act("go")
    assert tab.panel("odds").endswith("Work them out from here")


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("recipe", [eventful_race, sample_league])
def test_every_moment_of_a_race_can_be_shown(built, recipe, language):
    built(recipe)
    tab, chance = Tab(), Random(language)
    tab.client.set_cookie("fnexx-language", language)
    tab.act("charge", dice="all", managed=[*range(6)])
    while tab.screen["can"]["play"]:
        tab.act(chance.choice(["go"] * 6 + ["watch", "turn" if recipe is sample_league else "go"]))
        panel = chance.choice(["log", "referee", "charge", f"car?car={chance.randrange(6)}"])
        assert tab.panel(panel)
    assert tab.panel("finish")


def test_a_sprint_round_leads_from_the_grid_to_the_sprint_and_on_to_the_race(league):
    change(league, "calendar", "1", name="Gold Coast GP", sprint=True)
    tab, sprint_board = Tab(), "/seasons/1/round-1-sprint/board"
    tab.act("charge", dice="auto", managed=[BOB])
    tab.act("finish")
    assert "takes pole position" in within(tab, "question")
    assert f'href="{sprint_board}"' in tab.screen["parts"]["desk"]
    assert f'href="{sprint_board}"' in tab.client.get("/seasons/1").text

    sprint = Tab(tab.client, sprint_board)
    assert within(sprint, "question") == "Next: the weather for the race. Play on"
    sprint.roll("", "")
    assert within(sprint, "question").startswith("Which tyres does Bob start on?")
    assert tab.send("undo") == {"leave": "/seasons/1"}
    sprint.act("finish")
    assert "Gold Coast GP sprint: " in sprint.panel("finish")
    assert "On to the Grand Prix" in sprint.panel("finish")

    race = Tab(tab.client)
    assert race.shows("status").startswith("Starting grid")
    race.act("charge", dice="all")
    race.roll("34", "", "12", "35", "46")
    assert (
        'data-face="4" role="img" aria-label="4"></i><i class="die" data-face="6"'
        in (race.screen["parts"]["desk"].split('id="outcome"')[1].split("</ol>")[0])
    )
    race.act("finish")
    assert tab.client.get(sprint_board).location == "/seasons/1/round-1-sprint"
    assert "Gold Coast GP sprint: " in tab.client.get("/seasons/1/round-1-sprint").text
    assert tab.client.get("/seasons/1/round-2-sprint").status_code == 404
