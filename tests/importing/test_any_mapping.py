"""A mapping file, however it was mistyped, is followed or refused whole."""

import re
from pathlib import Path
from random import Random

import pytest

from fnexx.common.errors import Refusal
from fnexx.importing.reader import import_file
from tests.support.fuzzing import SCALE, damaged
from tests.support.leagues import LEAGUE

SHEET = """Results,,,,,
Pos,Given,Family,Team,Note,High
1,Ann,,Red,FL,5
2,Bob,,,,6
Total,,,,,11
DNF,Gus,Lee,Blue,engine,7
"""
MAPPING = """[[table]]
sheet = "race"
range = "A3:F"
sideways = false
header = "A2:F2"
headers = { A = "Pos", B = "Given" }
skip = [{ line = 5, text = "Total", why = "a sum" }]
joined = []
fill_down = ["D"]
literal = false

[[table.record]]
kind = "drivers"
name = { column = "B", join = "C" }
team = "D"
high = "F"
low = { value = "3" }

[[table.record]]
kind = "results"
round = { value = "1" }
position = "A"
status = { column = "A", read = "status" }
driver = { column = "B", join = "C" }
"""
# What a mapping may hold, though seldom where it lands.
WORDS = [*re.findall(r'"[^"\n]*"|\w+', MAPPING), "true", '"A0:A0"', '"F9:A1"', '"A1:XFD1048576"']
WORDS += ['"row0"', '"row3"', '"ZZZZZZZZ"', '"A:A"', '"3:3"', '"tyres"', '"calendar"', '"rules"']


def mistyped(text, luck):
    lines = text.splitlines()
    match luck.randrange(5):
        case 0:
            return damaged(text, luck)
        case 1:
            lines.insert(luck.randrange(len(lines)), lines.pop(luck.randrange(len(lines))))
        case 2:
            del lines[luck.randrange(len(lines))]
        case _:
            spot = luck.choice([*re.finditer(r'"[^"\n]*"|\w+', text)])
            like = [it for it in WORDS if it.startswith('"') == spot[0].startswith('"')]
            return text[: spot.start()] + luck.choice(like) + text[spot.end() :]
    return "\n".join(lines)


def follow(league, mapping):
    Path("race.csv").write_text(SHEET)
    Path("map.toml").write_text(mapping, encoding="utf-8")
    import_file(league, Path("race.csv"), mapping="map.toml", save_mapping="saved.toml")


def test_the_sound_mapping_is_followed(league):
    follow(league, MAPPING)
    with league.reading() as season:
        order = [season.shown("drivers", line.driver_id) for line in season.result(1).placings]
    assert order == ["Ann", "Bob", "Gus Lee"]


@pytest.mark.parametrize("seed", range(SCALE))
def test_a_mistyped_mapping_is_followed_or_refused_whole(league, seed):
    luck, untouched = Random(seed), LEAGUE.read_bytes()
    for _try in range(100):
        mapping = mistyped(MAPPING, luck)
        if luck.random() < 0.3 and "\n" in mapping:
            mapping = mistyped(mapping, luck)
        print(mapping[:2000])
        try:
            follow(league, mapping)
        except Refusal:
            assert LEAGUE.read_bytes() == untouched
        else:
            LEAGUE.write_bytes(untouched)
