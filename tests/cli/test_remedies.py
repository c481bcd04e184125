import re
from typing import get_args

import pytest

from fnexx.cli.remedies import WORDS
from fnexx.common.errors import Action
from tests.support.leagues import LEAGUE
from tests.support.operations import add, change, played

_FILLED = {"--team": "Red", "--chassis": "Sigmatec", "--engine": "DMW", "--tyre-maker": "Yokosuka"}
_FILLED |= {"--circuit": "Fuji", "--speed": "low"}


def filled_in(command):
    """With only its blanks replaced, as whoever pastes it would."""
    blank = r"(--[a-z-]+) (?:NAME|N|high\|medium\|low)(?= |$)"
    return re.sub(blank, lambda found: f"{found[1]} {_FILLED.get(found[1], 9)}", command)


def test_every_remedy_has_words_unless_it_is_a_command_to_fill_in():
    assert WORDS.keys() == set(get_args(Action)) - {"fill-in"}


@pytest.mark.parametrize("language", ["en", "ja"])
def test_gaps_come_out_as_commands_that_can_be_pasted_and_run(small, league, language):
    add(league, "drivers", 'Gus "Gas" O\'Neil')
    add(league, "teams", "Team 紫")
    add(league, "chassis", "Mk 2", name_ja="マーク 2")
    add(league, "engines", "V12")
    add(league, "tyres", "Grip Well", compound="Full Rain", weather="heavy")
    add(league, "circuits", "No Where")
    add(league, "calendar", "No Where")
    change(league, "drivers", "Ed", team="Team 紫")
    change(league, "teams", "Blue", chassis="Mk 2", engine="V12", tyre_maker="Grip Well")
    change(league, "calendar", 2, circuit="")

    refusal = small.refuses(f"--lang {language} season run")

    commands = re.findall(r"^ +fnexx (.*)$", refusal, re.MULTILINE)
    assert 'set circuits "No Where" --length-km N --laps N --speed high|medium|low' in commands
    assert 'add tyres "Grip Well" --compound soft --grip N --life N' in commands
    assert len(commands) == 8
    for command in commands:
        small(filled_in(command))
    small("season run")
    assert played(league) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("set tyres Yokosuka --life 11", "Add --compound"),
        ("remove drivers 'Ann Lee'", '`fnexx set drivers "Ann Lee" --role reserve`'),
        ("remove calendar 1", "`fnexx set calendar 1 --points-factor 0`"),
        ("season new 2027", "`fnexx season use 2027`"),
        ("season delete 2027", "Add --yes"),
        ("results 3", "`fnexx race` runs round 2."),
        ("standings --after 2", "`fnexx race` runs round 2."),
        ("log 0", "`fnexx list calendar`"),
        ("penalty 1 Ann --disqualify", "--reason"),
    ],
)
def test_a_refusal_ends_with_its_remedy_as_a_command_or_a_flag(small, line, advice):
    small("set drivers Ann --name 'Ann Lee'")
    small("race")
    before = LEAGUE.read_bytes()
    assert advice in small.refuses(line)
    assert LEAGUE.read_bytes() == before
