"""Saved games, decks and overrides, as people edit and damage them."""

import json
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

import pytest

from fnexx.common.errors import Invalid, NotFound, Refusal
from fnexx.games import saves, settings
from fnexx.games.game import Luck
from fnexx.games.in_play import GameInPlay, Setup
from tests.support.fuzzing import SCALE, damaged
from tests.support.games import EVERY_GAME, in_play, states

SAVED = Path(__file__).parent / "saved-v1"
DECK_TEXT = settings.shipped_text("traders")
ODD_WORDS = "take give pile front draw discard offer move claim buy max pick copy sale money3"
ODD_WORDS += " 0 1 2 7 99 -1 a j z ß jute aj a1 f5 rru ² ٣ , : ゛ \ud800"


def write(text, encoding="utf-8"):
    Path("file").write_bytes(text.encode(encoding))
    return Path("file")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("target = 12\n[costs]\nsale = 2\n", "utf-8"),
        ("# 目標\r\ntarget = 12\r\ncosts.sale = 2", "cp932"),
        ("Target = 12.0\n[COSTS]\nsale = '2'", "utf-16"),
        ("target　＝　１２\n［costs］\nsale = “2”", "utf-8-sig"),
    ],
)
def test_overrides_as_people_save_them(text, encoding):
    read = EVERY_GAME["tycoon"].read_settings
    loaded = read(settings.load("tycoon", write(text, encoding), read))
    assert (loaded.target, loaded.cost("sale"), loaded.cost("bag")) == (12, 2, 8)


@pytest.mark.parametrize("name", ["tycoon", "area-race", "traders"])
def test_the_written_settings_play_as_the_shipped_ones(fnexx, name):
    fnexx(f"games settings {name} -o my.toml")
    assert "--force" in fnexx.refuses(f"games settings {name} -o my.toml")
    line = f"games {name} --seats greedy,random,random --seed 1"
    assert fnexx(line, "--rules", "my.toml") == fnexx(line)


def test_a_saved_game_keeps_its_own_deck(fnexx):
    goods = (f'[[goods]]\nname = "{n}"\ncards = 30\nsingle = 1\n' for n in ("Sea salt", "Ab"))
    deck = write("".join(goods))
    rows = fnexx.json("games traders --seats strong,greedy,random --save g.json --deck", deck)
    hands = fnexx.json("games score 'sea salt 2' ab 'a b' --deck", deck)
    assert [row["points"] for row in hands[:2]] == [
        {"Sea salt": 2, "Ab": 0},
        {"Sea salt": 0, "Ab": 1},
    ]
    deck.unlink()
    assert fnexx.json("games resume g.json") == rows
    assert [row["score"] for row in rows] == [16, 16, 16]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("tycoon", "targt = 3", 'mean "target"'),
        ("tycoon", "costs = 3", "settings of its own"),
        ("tycoon", "costs.sale = -1", 'costs.sale cannot be "-1": expected a whole number from 0'),
        ("tycoon", "target = 9\nTarget = 8", "twice"),
        ("tycoon", "target 3", "line 1"),
        ("area-race", "move_die = 4", "from 6 to 12"),
        ("traders", "target = 3", 'no setting "target"'),
        ("traders", "", "no settings"),
        ("traders", "goods = []", "1 to 26"),
        ("traders", DECK_TEXT.replace("cards = 10", "cards = 9"), "59 cards"),
        ("traders", DECK_TEXT.replace('"Jute"', '"IRON"'), "Two goods"),
        ("traders", DECK_TEXT.replace(",  single = 7", ""), "Good 1 needs: single"),
        ("traders", DECK_TEXT.replace("14/8", "14-8"), "majority of Iron"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_settings(fnexx, name, text, cause):
    message = fnexx.refuses(f"games {name} --rules", write(text))
    assert "Cannot use file" in message and cause in message


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda game: game.update(version=2), "newer version"),
        (lambda game: game.pop("format"), "It is not a saved game."),
        (lambda game: game.update(game="chess"), 'no game "chess"'),
        (lambda game: game.update(seed="7"), '"seed" is missing or damaged'),
        (lambda game: game.update(seats=["human"]), "not 1"),
        (lambda game: game["moves"].insert(0, "buy 9"), 'Move 1, "buy 9"'),
        (lambda game: game["moves"].append("buy 1"), "already over"),
    ],
)
def test_bad_saved_games_are_refused_and_left_alone(fnexx, change, cause):
    game = json.loads((SAVED / "tycoon.json").read_bytes())
    change(game)
    assert cause in fnexx.refuses("games resume", write(json.dumps(game)))
    assert Path("file").read_text(encoding="utf-8") == json.dumps(game)


@pytest.mark.parametrize("name", EVERY_GAME)
def test_a_damaged_file_is_played_or_refused(name):
    game, luck, outcomes = EVERY_GAME[name], Luck(name), set()
    saved = (SAVED / f"{name}.json").read_text(encoding="utf-8")
    shipped = re.sub("#.*", "", settings.shipped_text(game.name))

    def from_settings(path):
        document = settings.load(game.name, path, game.read_settings)
        GameInPlay(Setup(game, ("random", "greedy") * 2, 1, document)).play_on()

    for text, use in [(saved, saves.load), (shipped, from_settings)] * 60 * SCALE:
        try:
            use(write(damaged(text, luck)))
            outcomes.add("played")
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {"played", "refused"}


@pytest.mark.parametrize("name", EVERY_GAME)
def test_any_typed_line_is_played_or_refused_and_the_game_still_replays(name):
    game, luck = in_play(name, ["human"] * 4), Luck(name)
    while not game.state.over:
        line = " ".join(luck.choice(ODD_WORDS.split()) for _word in range(luck.roll(3)))
        with suppress(Refusal):
            game.play(game.game.words.parse(line, game.view()))
        if luck.below(10) == 0:
            list(islice(states(game), 2))
    saves.save(game, Path("game.json"))
    assert saves.load(Path("game.json")).state.events == game.state.events


def test_printed_settings_are_not_folded_to_a_narrow_terminal(fnexx, monkeypatch):
    monkeypatch.setattr("fnexx.cli.kit.output._room", lambda stream: 30)
    assert fnexx("games settings tycoon") == settings.shipped_text("tycoon").rstrip() + "\n"


@pytest.mark.parametrize(
    ("text", "kind", "action"),
    [("", Invalid, "write-game-settings"), ("traget = 40", NotFound, None)],
)
def test_naming_the_file_keeps_a_refusals_kind_and_remedy(text, kind, action):
    Path("my.toml").write_text(text, encoding="utf-8")
    with pytest.raises(kind, match=r"Cannot use my\.toml") as refused:
        settings.load("tycoon", Path("my.toml"), EVERY_GAME["tycoon"].read_settings)
    assert getattr(refused.value.remedy, "action", None) == action
