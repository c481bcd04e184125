"""A change to the rules, a bot or the wording shows here as a diff.

To accept one, run these tests with FNEXX_RECORD=1. The saved games are never written again.
"""

import os
import shutil
from pathlib import Path

import pytest

from tests.support.games import EVERY_GAME, command, typed_moves

HERE = Path(__file__).parent
SAVED_SCORES = {
    "tycoon": [37, 12, 3],
    "area-race": [4, 4, 4],
    "central-market": [73, 69, 58],
    "barter": [69, 65, 66, 44],
    "warehouses": [76, 75, 56, 55],
    "port-city": [71, 88, 64],
}


@pytest.mark.parametrize("name", EVERY_GAME)
def test_a_recorded_playthrough(fnexx, name):
    seats = ["human", "strong", "greedy", "random"][: max(3, EVERY_GAME[name].players[0])]
    typed = "\n".join(["rules", "help", *typed_moves(name, seats, seed=2), ""])
    shown = fnexx(f"{command(name)} --seats {','.join(seats)} --seed 2", input=typed)
    recording = HERE / "playthroughs" / f"{name}.txt"
    if os.environ.get("FNEXX_RECORD"):
        recording.write_bytes(shown.encode("utf-8"))
    assert shown == recording.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", EVERY_GAME)
def test_a_game_saved_in_format_1_still_plays_to_the_same_end(fnexx, name):
    saved = shutil.copy(HERE / "saved-v1" / f"{name}.json", "game.json")
    assert [row["score"] for row in fnexx.json("games resume", saved)] == SAVED_SCORES[name]
