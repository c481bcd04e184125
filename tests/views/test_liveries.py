from fnexx.views.cast import Livery


def test_white_and_black_cars_stay_visible():
    white, black = Livery.of("", "#FFFFFF"), Livery.of("", "#000000")
    assert (white.on_light, white.on_dark, white.ink) == ("#a8a8a8", "#FFFFFF", "#111")
    assert (black.on_light, black.on_dark, black.ink) == ("#000000", "#6b6b6b", "#fff")
