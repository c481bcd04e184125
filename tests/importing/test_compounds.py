"""Tyres beyond the usual four, in each layout."""

import pytest

from fnexx.common.errors import Refusal
from tests.support.spreadsheets import read, records, write


@pytest.mark.parametrize(
    "rows",
    [
        """Maker|Compound|Grip|Life
           Yoko|MEDIUM|3|15\nYoko|SOFT|4|9\nYoko|Q|6|1\nVach|MEDIUM|2|18\nVach|SOFT|5|7""",
        """タイヤ|グリップ|ライフ
           Yoko・MEDIUM|3|15\nYoko・SOFT|4|9\nYoko・Q|6|1\nVach・MEDIUM|2|18\nVach・SOFT|5|7""",
        "Maker|SOFT|MEDIUM|Q\nYoko|4/9|3/15|6/1\nVach|5/7|2/18|",
        """     |SOFT||MEDIUM||Q|
           Maker|Grip|Life|Grip|Life|Grip|Life
           Yoko|4|9|3|15|6|1\nVach|5|7|2|18||""",
        """Maker|Soft grip|Soft life|MEDIUM grip|MEDIUM life|Q grip|Q life
           Yoko|4|9|3|15|6|1\nVach|5|7|2|18||""",
        """        |Yoko||Vach|
           Compound|Grip|Life|Grip|Life
           Q|6|1||\nMEDIUM|3|15|2|18\nSOFT|4|9|5|7""",
    ],
)
def test_any_compound_is_read(rows):
    assert sorted(records(read(write("a.xlsx", rows)))["tyres"]) == [
        "compound=MEDIUM grip=2 life=18 maker=Vach",
        "compound=MEDIUM grip=3 life=15 maker=Yoko",
        "compound=Q grip=6 life=1 maker=Yoko",
        "compound=soft grip=4 life=9 maker=Yoko",
        "compound=soft grip=5 life=7 maker=Vach",
    ]


def test_makers_without_compounds_are_not_cut_in_two():
    with pytest.raises(Refusal):
        read(write("a.xlsx", "Maker|Grip|Life\nGood Year|3|12\nYoko|2|20"))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_roster_workbook_carries_compounds_and_their_weather(small, language):
    small("add tyres Yokosuka --compound 'Full Rain' --weather light --grip 3 --life 9")
    before = small.json("list tyres")
    small(f"--lang {language} export roster -o roster.xlsx")
    small("remove tyres Yokosuka --compound fullrain")
    small("import roster.xlsx --yes")
    assert small.json("list tyres") == before


def test_replacing_one_makers_tyres_leaves_its_rivals_alone(small):
    write(
        "a.xlsx",
        "メーカー|コンパウンド|グリップ|ライフ|天候\nYokosuka|C1|3|9|晴れ\nYokosuka|R|2|9|大雨",
    )
    small("import a.xlsx --replace --yes")
    tyres = [(it["compound"], it["weather"]) for it in small.json("list tyres")]
    assert (tyres[:2], len(tyres)) == ([("C1", "fine"), ("R", "heavy")], 6)
