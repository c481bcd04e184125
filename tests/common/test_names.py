import pytest

from fnexx.common import names
from fnexx.common.errors import Refusal

FIELD = [
    "Sergio Pérez",
    "Søren Berg",
    "Ann Bergman",
    "Annette Ito",
    "髙瀬 颯太",
    "バーン",
    "ハーン",
]


def find(typed):
    return names.find(typed, FIELD, lambda name: [name], "driver")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ＳＥＲＧＩＯ　ＰＥＲＥＺ", "Sergio Pérez"),
        ("soren", "Søren Berg"),
        ("berg", "Søren Berg"),
        ("ann", "Ann Bergman"),
        ("nette", "Annette Ito"),
        ("髙瀬颯太", "髙瀬 颯太"),
        ("ﾊﾞｰﾝ", "バーン"),
        ("ハーン", "ハーン"),
    ],
)
def test_names_match_as_people_type_them(typed, meant):
    assert find(typed) == meant


def test_several_matches_are_listed():
    with pytest.raises(Refusal, match="Ann Bergman, Annette Ito"):
        find("an")


@pytest.mark.parametrize("typed", ["", "  ", "zzz"])
def test_nothing_matches_nothing(typed):
    with pytest.raises(Refusal, match="no driver"):
        find(typed)


def test_imports_keep_accents_apart():
    assert names.exact_key("Pérez") != names.exact_key("Perez")
    assert names.exact_key("Pérez") == names.exact_key("pe\u0301rez ")
