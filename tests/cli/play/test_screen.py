"""What `race --play` shows."""

import re

import pytest
from click.testing import CliRunner
from wcwidth import width

from fnexx.cli.kit.terminal import Terminal
from fnexx.cli.root import app
from tests.support.command import ROOT
from tests.support.hand_play import (
    ENTER,
    IN_LIST_ORDER,
    NOBODY_MOVES,
    on_the_grid,
    play,
    short_race,
    short_race_with_trouble,
)
from tests.support.leagues import sample_league


@pytest.fixture
def sample(fnexx, built):
    built(sample_league)
    return fnexx


def on_a_screen(monkeypatch, line, typed):
    monkeypatch.setattr(Terminal, "has_screen", True)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    return CliRunner().invoke(app, line.split(), typed, color=True).stdout


def test_the_manuals_excerpt_is_what_its_commands_show(sample):
    manual = (ROOT / "docs/terminal.md").read_text(encoding="utf-8")
    excerpt = manual.partition("```text\n")[2].partition("```")[0]
    typed = re.findall(r" >(.*)", excerpt)
    sample("qualify")
    shown = play(sample, *typed, options="--manage Halewood --dice managed")
    shown = "".join(f"{line.rstrip()}\n" for line in shown.splitlines())
    assert [part for part in excerpt.split("...\n") if part not in shown] == []


def test_the_board_is_drawn_as_a_strip_and_a_table(fnexx, built):
    built(short_race)
    start = ["34", ENTER, "56", "12", "12", "12", "12", "66"]
    shown = play(fnexx, *IN_LIST_ORDER, *start, "penalise Ed", "move Ed -6", options="--dice all")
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


def test_a_prompt_puts_its_odds_in_one_line(fnexx, built):
    built(short_race_with_trouble)
    lines = [*IN_LIST_ORDER, *NOBODY_MOVES, "manage Bob", ENTER, "45"]
    shown = play(fnexx, *lines, options="--dice all")
    assert "18 + 3D: beats its own 34: 2%, beats the fastest, 36: 0%." in shown
    assert "18 + 9 = 27 against 18 + 2D: passes 69%, accident 3%, drops back 3%." in shown


def test_a_pit_call_is_asked_once_with_its_notes(fnexx, built):
    built(on_the_grid)
    shown = play(fnexx, "hold", "stay", ENTER, ENTER, "safety-car", ENTER, options="--manage Ann")
    assert shown.count("stop?") == 1
    assert "The safety car is out. A stop costs about" in shown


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


def test_odds_and_the_log_are_at_hand(fnexx, built, monkeypatch):
    monkeypatch.setattr("fnexx.league.forecasts.QUICK_EFFORT", 1)
    built(short_race)
    shown = play(fnexx, ENTER, "odds", "log Ann", "log 7")
    assert "Odds from here" in shown
    assert "Ann at the start: 18 + [" in shown
    assert "Flo at the start" not in shown
    assert "The log has nothing on that yet." in shown


def test_qualifying_ends_with_pole_and_the_grid(fnexx, built):
    built(short_race)
    shown = play(fnexx, "grid", *IN_LIST_ORDER, "grid", options="--dice all")
    grid = "Starting grid\n1 ANN Ann 36  |  2 BOB Bob 34\n3 CY  Cy  31  |  4 DI  Di  29\n"
    assert "Qualifying is not over yet." in shown
    assert f"Ann takes pole with 36.\n{grid}" in shown
    assert shown.count(grid) == 2


def test_pole_is_announced_when_qualifying_is_skipped(sample):
    assert sample("qualify --play", input="finish\n").count(" takes pole with ") == 1


def test_an_order_for_the_whole_field_counts_its_cars(sample):
    assert "Orders for 26 cars: hold to the flag." in play(sample, "hold all")
