import pytest

from fnexx.text.liveries import Livery
from fnexx.text.report.cast import short_names


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("John Bull Chapman", "Chapman"),
        ("Andrea de Cesaris", "de Cesaris"),
        ("Giedo van der Garde", "van der Garde"),
        ("Jürgen Weißhaupt", "Weißhaupt"),
        ("ジョンブル・チャップマン", "チャップマン"),
        *((name, name) for name in ("中嶋 悟", "Carlos Sainz Jr.", "Driver 12", "Ann", "Team B")),
    ],
)
def test_a_name_is_shortened_only_to_a_plain_surname(name, short):
    assert short_names({1: name}) == {1: short}


@pytest.mark.parametrize("other", ["Graham Hill", "Hill"])
def test_drivers_who_share_a_surname_keep_their_names(other):
    names = {1: "Damon Hill", 2: other}
    assert short_names(names) == names


def test_white_and_black_cars_stay_visible():
    white, black = Livery.of("", "#FFFFFF"), Livery.of("", "#000000")
    assert (white.on_light, white.on_dark, white.ink) == ("#a8a8a8", "#FFFFFF", "#111")
    assert (black.on_light, black.on_dark, black.ink) == ("#000000", "#6b6b6b", "#fff")
