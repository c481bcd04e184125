from fnexx.views.cast import Livery


def test_white_and_black_cars_stay_visible():
    white, black = Livery.of("", "#FFFFFF"), Livery.of("", "#000000")
    assert (white.on_light, white.on_dark, white.ink) == ("#a8a8a8", "#FFFFFF", "#000")
    assert (black.on_light, black.on_dark, black.ink) == ("#000000", "#6b6b6b", "#fff")


def test_a_number_is_written_in_whichever_ink_reads_better():
    assert [Livery.of("", paint).ink for paint in ("#1A9850", "#D62F2F")] == ["#000", "#fff"]
