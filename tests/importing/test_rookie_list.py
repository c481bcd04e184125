from pathlib import Path

import pytest
from openpyxl import Workbook

from fnexx.common.errors import Invalid
from fnexx.importing.rookie_list import rookies_in_file, rookies_in_text

BOTH = [("Gus Hale", "ガス", "NZL"), ("Ivy Poe", None, None)]


@pytest.mark.parametrize(
    "text",
    [
        "Gus Hale, ガス, NZL\n\nIvy Poe",
        "Gus Hale、ガス、NZL\r\nIvy Poe\r\n",
        "\tGus Hale\tガス\tNZL\n\tIvy Poe\t\t",
        "Rookies for 2028\n\nNo.;国籍;名前;日本語名\n1;NZL;Gus Hale;ガス\n2;;Ivy Poe;",
    ],
)
def test_a_list_is_read_however_it_is_typed(text):
    assert rookies_in_text(text) == BOTH


def test_a_japanese_name_is_enough():
    assert rookies_in_text("名前,日本語名\n,ガス") == [("ガス", "ガス", None)]


def test_a_workbook_and_a_japanese_csv_are_read():
    book = Workbook()
    for row in [("Driver", "Japanese name", "Country"), *BOTH]:
        book.active.append(row)
    book.save("rookies.xlsx")
    assert rookies_in_file(Path("rookies.xlsx")) == BOTH
    Path("rookies.csv").write_text("氏名\n山田 太郎\n鈴木 花子\n", encoding="cp932")
    assert [it.name for it in rookies_in_file(Path("rookies.csv"))] == ["山田 太郎", "鈴木 花子"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,Gus\n2,Ivy", "line 1: It has a number"),
        ("Gus,,NZL\n,,FRA", "line 2: A name cannot be empty"),
        ("Gus,ガス,NZL,fast", "line 1: Give a name"),
        ("姓,名\n山田,太郎", "one column"),
        ("Name\n", "no names"),
    ],
)
def test_what_would_be_misread_is_refused(text, cause):
    Path("rookies.csv").write_text(text, encoding="utf-8")
    with pytest.raises(Invalid, match=cause):
        rookies_in_file(Path("rookies.csv"))


def test_the_second_of_two_columns_is_a_nationality_unless_it_alone_is_japanese():
    assert rookies_in_text("岩佐歩夢、日本\nAnn Lee, NZL\nBo Ek, ボー・エク") == [
        ("岩佐歩夢", None, "日本"),
        ("Ann Lee", None, "NZL"),
        ("Bo Ek", "ボー・エク", None),
    ]
