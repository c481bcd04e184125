import re
from io import BytesIO

import pytest

from fnexx.league import rule_changes
from fnexx.league.rulesets import default_rules
from fnexx.race.ruleset import settings
from tests.support.app import page, visitor, words
from tests.support.forecasts import findings
from tests.support.leagues import LEAGUE
from tests.support.operations import run_season, start

RULES = "/seasons/1/rules"


def changes(league):
    with league.reading() as season:
        return default_rules().changes_to(season.rules)


def load(client, content):
    return client.post(f"{RULES}/file", data={"file": (BytesIO(content), "私の.toml")}).json


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_setting_has_a_control_and_nothing_names_a_command(league, language):
    rule_changes.change(league, {"trouble.1-2.name": '"><b>deer'})
    client = visitor()
    client.set_cookie("fnexx-language", language)
    markup = client.get(RULES).text.partition("<main")[2].partition("</main>")[0]
    assert re.findall(r'name="([^"]+)" data-in-force', markup) == list(settings())
    assert "<b>deer" not in markup
    assert not re.search(r"fnexx [a-z]|--[a-z]", words(markup))


def test_a_draft_is_reviewed_and_then_applied_as_one_step(league):
    run_season(league, until=1)
    client, draft = visitor(), {"points.pole": "１", "lapping.enabled": "true"}
    assert words(client.post(f"{RULES}/review", data=draft).json["review"]) == (
        "Not applied yet: 2 This rescores the 1 round already run. This applies from round 2. "
        "Points for pole 0 → 1 Cars can be lapped off → on"
    )
    assert not changes(league)
    (notice,) = client.post(RULES, data=draft).json["notices"]
    assert notice.startswith("Changed “Points for pole” (0 → 1), “Cars can be lapped” (off → on).")
    assert "Undo: the change of “Points for pole”" in page(client, RULES)
    client.post("/undo")
    assert not changes(league)


def test_one_bad_value_keeps_the_whole_draft_from_being_applied(league):
    reply = visitor().post(RULES, data={"points.pole": "1", "pits.loss": "many"}).json
    assert list(reply["faults"]) == ["pits.loss"]
    assert not changes(league)


def test_a_stale_page_is_told_and_then_changes_only_what_it_edited(league):
    client = visitor()
    seen = client.get("/steps").json["version"]
    rule_changes.change(league, {"pits.loss": 3})
    told = client.post(RULES, data={"points.pole": "1", "seen": seen}).json
    assert "changed elsewhere" in told["refused"]
    client.post(RULES, data={"points.pole": "1", "seen": told["version"]})
    assert changes(league) == {"points.pole": (0, 1), "pits.loss": (6, 3)}


def test_a_draft_is_measured_beside_the_rules_in_force_without_being_applied(league):
    before, client = LEAGUE.read_bytes(), visitor()
    chart = findings(client, f"{RULES}/balance", runs=4, **{"pits.loss": "1"})
    assert "Rules in force With the changes Difference" in chart
    assert "With the changes" not in findings(client, f"{RULES}/balance", runs=4)
    assert LEAGUE.read_bytes() == before


def test_a_rule_of_the_off_season_is_measured_over_seasons(league):
    draft = {"offseason.retirement_age": "15", "offseason.retires_from": "15"}
    chart = findings(visitor(), f"{RULES}/balance", runs=2, seed=1, seasons=3, **draft)
    assert re.search(r"New drivers a year [0-3]\.\d ± \S+ 6\.0 ± 0\.0", chart)


def test_a_downloaded_file_loads_as_a_draft_in_another_season(league):
    start(league, "来年", source="2027")
    rule_changes.change(league, {"points.table": "9,6,4"})
    client = visitor()
    download = client.get("/seasons/2/rules/file")
    assert "%E6%9D%A5%E5%B9%B4-rules.toml" in download.headers["Content-Disposition"]
    assert load(client, download.data)["draft"] == {"points.table": "9,6,4"}
    notepads = '[trouble.1-2]\r\nname = "鹿と接触"'.encode("cp932")
    assert load(client, notepads)["draft"] == {"trouble.1-2.name": "鹿と接触"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "私の.toml is empty."),
        (b"PK\3\4\0\0", "私の.toml is not a text file."),
        (b"[points]\npole = = 1", "私の.toml, line 2, cannot be read"),
        (b"[points]\npole = -1", '私の.toml: points.pole cannot be "-1"'),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(league, content, cause):
    assert cause in words(load(visitor(), content)["refused"])
