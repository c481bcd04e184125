"""What `race --play` shows."""

import re

import pytest
from click.testing import CliRunner
from wcwidth import width

from fnexx.cli.kit.terminal import Terminal
from fnexx.cli.root import app
from fnexx.league.hand_play.line_up import LineUp
from fnexx.league.league import League
from fnexx.league.races.racing import next_meeting
from fnexx.league.rulesets import default_rules
from fnexx.views.roll_odds import attempt_odds, reply_odds
from tests.support.command import ROOT
from tests.support.hand_play import ENTER, play, short_race
from tests.support.leagues import LEAGUE


@pytest.fixture
def sample(prepared):
    return prepared(sample_season)


def sample_season(fnexx):
    fnexx("season new 2027 --seed 7")


def on_a_screen(monkeypatch, line, typed):
    monkeypatch.setattr(Terminal, "has_screen", True)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    return CliRunner().invoke(app, line.split(), typed, color=True).stdout


def test_the_manuals_excerpt_is_what_its_commands_show(sample):
    manual = (ROOT / "docs/playing.md").read_text(encoding="utf-8")
    excerpt = manual.partition("```text\n")[2].partition("```")[0]
    typed = re.findall(r" >(.*)", excerpt)
    sample("qualify")
    shown = play(sample, *typed, options="--manage Halewood --dice managed")
    shown = "".join(f"{line.rstrip()}\n" for line in shown.splitlines())
    assert [part for part in excerpt.split("...\n") if part not in shown] == []


def test_the_board_shows_gaps_changes_and_each_cars_state(prepared):
    fnexx = prepared(short_race)
    attempts = ["666", "664", "553", "551", "333", "222"] * 2
    start = ["34", ENTER, "56", "12", "12", "12", "12", "66"]
    shown = play(fnexx, "34", *attempts, *start, "penalise Ed", "move Ed -6", options="--dice all")
    assert shown[shown.rindex("Turn 2 of") :].splitlines()[:9] == [
        "Turn 2 of 8 | fine | pit lane open",
        "< ANN . BOB FLO CY DI .6. ED",
        "Pos +/-     Driver Team  Margin Value Tyre Life Dmg Pen Stops",
        "  1     ANN Ann    Red        -    18 soft    9",
        "  2     BOB Bob    Red        1    18 soft    9",
        "  3  +3 FLO Flo    Green      0    18 soft    9",
        "  4  -1 CY  Cy     Blue       0    18 hard   11",
        "  5  -1 DI  Di     Blue       0    18 hard   11",
        "  6  -1 ED  Ed     Green      6    18 soft    9       1",
    ]


def test_a_battle_prompt_gives_the_exact_odds(prepared):
    fnexx = prepared(short_race)
    fnexx("rules set checks.trouble_double 1")
    attempts = ["666", "664", "553", "551", "333", "222"] * 2
    lines = ["34", *attempts, "34", ENTER, *["12"] * 6, "manage Bob", ENTER, "45"]
    # Of the defender's 36 rolls, 25 are under 9 without being a double 1, and one is that double.
    assert "18 + 9 = 27 against 18 + 2D: passes 69%, accident 3%, drops back 3%." in play(
        fnexx, *lines, options="--dice all"
    )


def test_a_leaders_double_one_is_trouble_and_no_gain():
    # Only a reply of 2 leaves the follower 3 ahead.
    assert reply_odds(default_rules(), 18, 25, 20, False).endswith("closes in 3%.")
    assert reply_odds(default_rules(), 18, 25, 20, True).endswith("0%, leader in trouble 3%.")


def test_only_a_certainty_is_100_percent():
    assert attempt_odds(default_rules(), 20, 37, 15, None) == (
        "20 + 3D beats its own 15: >99%, beats the fastest, 37: <1%"
    )


def test_the_odds_follow_a_commitment_to_battle(prepared):
    fnexx = prepared(short_race)
    fnexx("rules set checks.trouble_double 1")
    attempts = ["666", "664", "553", "551", "333", "222"] * 2
    play(fnexx, "34", *attempts, "34", ENTER, *["12"] * 6, "manage Bob", options="--dice all")
    committed = play(fnexx, ENTER, "battle").partition("rolls to challenge")[2]
    assert "18 + 2D against 18 + 2D: passes 42%, drops back 3%, accident 5%." in committed


def test_a_duel_gives_its_odds(prepared):
    fnexx = prepared(short_race)
    fnexx("rules set checks.trouble_double 1")
    fnexx("rules set challenge.surge_from 8")
    attempts = ["666", "664", "553", "551", "333", "222"] * 2
    lines = ["34", *attempts, "34", ENTER, *["12"] * 6, "move Ann +1", ENTER, "65", "12", "34"]
    shown = play(fnexx, *lines, options="--dice all")
    assert "2D against 2D: wins 42%, rolls again 11%, accident 5%." in shown
    assert "2D against 7: wins 42%, rolls again 17%, accident 3%." in shown


def test_a_knockout_attempt_is_measured_against_the_cut(prepared):
    fnexx = prepared(short_race)
    fnexx("rules set qualifying.format knockout")
    fnexx("rules set qualifying.knockout_cuts 3,2")
    shown = fnexx("qualify --play --dice all", input="34\n666\n333\n554\n")
    assert shown.count("beats the cut") == 1
    assert "19 + 3D beats the cut, 27: 74%, beats the fastest, 36: <1%" in shown


def test_help_fits_a_short_screen_and_has_topics(sample, monkeypatch):
    assert "safety-car" in play(sample, "help")
    basics = on_a_screen(monkeypatch, "race --play", "help\n").partition("> help")[2]
    assert len(basics.splitlines()) < 24
    assert "`help referee`" in basics
    for topic, line in (("referee", "safety-car"), ("STOP", "plan a stop"), ("all", "reroll")):
        assert line in on_a_screen(monkeypatch, "race --play", f"help {topic}\n")


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_line_fits_80_columns(sample, language):
    for setting in ("qualifying.format knockout", "lapping.enabled true"):
        sample(f"rules set {setting}")
    sample("set circuits Surfers --rain 3")
    lines = [*[ENTER] * 18, "board", "help", "log", "turn", "move Velankar -80", "weather heavy"]
    lines += ["safety-car", "stop on 9 for inter", *[ENTER] * 18, "nonsense", "orders"]
    shown = play(sample, *lines, options=f"--manage Kurogane --dice managed --lang {language}")
    before_input = (line.partition(" > ")[0] for line in shown.splitlines())
    assert [line for line in before_input if width(line) > 79] == []


def test_knockouts_non_qualifiers_and_lapped_cars_show(sample):
    for setting in (
        "qualifying.format knockout",
        "qualifying.grid_size 24",
        "lapping.enabled true",
    ):
        sample(f"rules set {setting}")
    timing = sample("qualify --play", input="\n")
    assert "Qualifying, part 1 of 3" in timing
    assert len(re.findall(r"  out$", timing, re.MULTILINE)) == 26 - 18
    shown = play(sample, "move Chapman -80", ENTER)
    assert re.search(r"^Not qualified: \w+, \w+\.$", shown, re.MULTILINE)
    assert re.search(r"Stops Lap\n(.*\n)+.* Chapman .* -2\n", shown)


def test_team_colours_need_a_screen_and_no_objection(sample, monkeypatch):
    assert "\x1b" not in CliRunner().invoke(app, ["race", "--play"], "", color=True).stdout
    assert "\x1b[48;2;31;78;158mCHA" in on_a_screen(monkeypatch, "race --play", "")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in on_a_screen(monkeypatch, "race --play", "")


def test_a_short_screen_lists_the_front_and_the_managed_cars(sample, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    sample("qualify")
    short, whole = on_a_screen(monkeypatch, "race --play --manage Velankar", "board\n").split(
        "> board"
    )
    assert len(short.splitlines()) <= 24
    assert " Velankar " in short.partition("Stops")[2]
    assert len(re.findall(r"^ +\d+ ", whole, re.MULTILINE)) == 26


def test_odds_and_the_log_are_at_hand(prepared, monkeypatch):
    monkeypatch.setattr("fnexx.league.forecasts.QUICK_EFFORT", 1)
    shown = play(prepared(short_race), ENTER, "odds", "log Ann", "log 7")
    assert "Odds from the start of turn 2" in shown
    assert "Ann at the start: 18 + [" in shown
    assert "Flo at the start" not in shown
    assert "The log has nothing on that yet." in shown


def test_cars_go_by_surname_and_code_unless_those_clash(small):
    names = ["Damon Hill", "Graham Hill", "東雲 蓮", "Carlos Sainz Jr.", "Éva Dupré", "Al Dupont"]
    for old, new in zip(("Ann", "Bob", "Cy", "Di", "Ed", "Flo"), names, strict=True):
        small(f"set drivers {old} --name", new)
    with League(LEAGUE).reading() as season:
        line_up = LineUp(season, next_meeting(season).setup)
    assert line_up.names == [*names[:2], "東雲", "Carlos Sainz Jr.", "Dupré", "Dupont"]
    assert line_up.codes == ["DAM", "GRA", "東雲", "CAR", "DUP", "DU2"]
    assert line_up.find("du2, red") == [5, 0, 1]
