import json
import os
from pathlib import Path

import pytest

from fnexx.cli.games.play import Console, GameTable
from fnexx.games.traders.deck import listed
from tests.support.games import DECK, EVERY_GAME, command, in_play, typed_moves

SEATS = ["human", "random", "random", "random"]


def typing(*lines):
    return "".join(f"{line}\n" for line in lines)


def game(name):
    return f"{command(name)} --seats {','.join(SEATS)} --seed 1"


class Keyboard:
    """A console that keeps apart what was shown between one clearing and the next."""

    def __init__(self, *lines):
        self.lines = iter(lines)
        self.screens = [""]

    def say(self, text):
        self.screens[-1] += text + "\n"

    def ask(self, prompt):
        line = next(self.lines, KeyboardInterrupt)
        if line is KeyboardInterrupt:
            raise line
        return line

    def clear(self):
        self.screens.append("")


@pytest.mark.parametrize("name", EVERY_GAME)
def test_commands_mistakes_undo_and_a_break_leave_the_game_as_it_was(fnexx, name):
    moves = typed_moves(name, SEATS)
    straight = fnexx.json(game(name), input=typing(*moves))
    assert [(row["seat"], row["player"]) for row in straight] == list(enumerate(SEATS, 1))
    detours = [
        "undo",
        "rules",
        "HELP",
        "",
        "ｓｈｏｗ",
        "xyzzy 99",
        moves[0],
        moves[1],
        "undo",
        "undo",
    ]
    shown = fnexx(game(name), input=typing(*detours, *moves[:2], "quit"))
    assert "no move to take back" in shown
    assert f"fnexx games resume {Path('saved-games', name)}-1.json" in shown
    assert fnexx.json("games resume", input=typing(*moves[2:])) == straight
    assert fnexx.json("games resume") == straight
    assert [path.name for path in Path().iterdir()] == ["saved-games"]


def test_by_default_you_play_against_bots(fnexx):
    shown = fnexx("games tycoon", input="quit\n")
    assert all(seat in shown for seat in ("#1 human", "#2 greedy", "#3 strong", "nothing to save"))
    assert not any(Path().iterdir())


def test_the_end_of_input_saves_and_never_over_another_game(fnexx):
    for dice in (1, 2):
        fnexx(game("tycoon"), input=typing(dice))
    files = [Path("saved-games", name) for name in ("tycoon-1.json", "tycoon-1-2.json")]
    assert [json.loads(file.read_bytes())["moves"][0] for file in files] == ["buy 1", "buy 2"]


def test_a_hint_is_the_strong_bots_move_and_is_not_played(fnexx):
    shown = fnexx(game("tycoon"), input=typing("hint", "quit"))
    assert "would type: buy 5" in shown and "nothing to save" in shown


def test_ctrl_c_saves():
    assert GameTable(in_play("tycoon", SEATS), Keyboard("2")).play() is None
    assert Path("saved-games/tycoon-1.json").exists()


def test_saving_spares_other_files_and_survives_a_bad_name(fnexx):
    Path("mine.json").write_bytes(b"precious")
    assert "--force" in fnexx.refuses(game("tycoon"), "--save", "mine.json")
    lines = ["save mine.json", "save mine.json/x", "save " + "x" * 300, 'save "My Game.json"', "3"]
    shown = fnexx(game("tycoon"), input=typing(*lines))
    assert "already exists" in shown and shown.count("Cannot write") == 2
    assert Path("mine.json").read_bytes() == b"precious"
    assert json.loads(Path("My Game.json").read_bytes())["moves"][0] == "buy 3"


def test_people_at_one_keyboard_see_only_their_own_hands():
    game = in_play("barter", ["human", "human", "human", "greedy"])
    hands = [listed(DECK, hand) for hand in game.state.hands]
    offer = DECK[game.state.hands[1][0]].name
    keyboard = Keyboard("rules", "help", "hint", "show", "", offer, "", "undo", "")
    GameTable(game, keyboard).play()
    visible = [[hand in screen for hand in hands] for screen in keyboard.screens]
    assert [row.index(True) for row in visible[:-1]] == [1, 2, 1]
    assert list(map(sum, visible)) == [1, 1, 1, 0]
    assert all("seed 1" in screen and "At any prompt" in screen for screen in keyboard.screens)
    assert "Took back" in keyboard.screens[2]
    before_enter = keyboard.screens[0].partition("== Round")[0]
    assert "Pass the keyboard to #2" in before_enter and hands[1] not in before_enter
    assert "would type" not in before_enter
    assert "offers" not in keyboard.screens[1]


def test_a_rivals_draw_is_not_named(fnexx):
    shown = fnexx(game("central-market"), input=typing(typed_moves("central-market", SEATS)[0]))
    assert "#2 random draws 1 card." in shown and "#1 human draws 1 card." not in shown


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tycoon --seats human", "2 to 20 players, not 1"),
        ("area-race --seats human,random,random,random,random", "2 to 4 players, not 5"),
        ("traders --variant barter --seats human,random,random", "4 to 6 players, not 3"),
        ("traders --seats ''", "3 to 6 players, not 0"),
        ("tycoon --seats human,clever", "not a kind of seat"),
        ("tycoon --target 4", "from 5 to 500"),
        ("resume", "no saved game"),
    ],
)
def test_bad_tables(fnexx, line, cause):
    assert cause in fnexx.refuses(f"games {line}")


def test_the_games_load_no_database_or_spreadsheet_library(fnexx):
    run = fnexx.process("games traders --seats random,random,random", env={"PYTHONVERBOSE": "1"})
    assert run.returncode == 0 and b"import 'fnexx.cli.games.play'" in run.stderr
    for library in ("sqlmodel", "sqlalchemy", "pandas", "openpyxl"):
        assert f"import '{library}'".encode() not in run.stderr


def test_words_after_quit_name_no_file(fnexx):
    fnexx(game("tycoon"), input=typing(3, "quit game"))
    assert [path.name for path in Path().iterdir()] == ["saved-games"]


def test_your_roll_is_told_before_the_bots_think():
    game, keyboard, told = in_play("tycoon", SEATS), Keyboard("2"), []
    choice_of = game.choice_of
    game.choice_of = lambda bot: told.append(keyboard.screens[0]) or choice_of(bot)
    GameTable(game, keyboard).play()
    assert "#1 human buys 2 dice" in told[0]


def test_a_terminal_gets_long_lines_folded_between_words(monkeypatch, capsys):
    monkeypatch.setattr(Console, "size", os.terminal_size((80, 24)))
    text = " ".join(["Brocade,"] * 20)
    Console(err=False).say(text)
    shown = capsys.readouterr().out
    assert max(map(len, shown.splitlines())) < 80 and shown.split() == text.split()
