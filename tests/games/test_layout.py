import pytest
from wcwidth import width

from fnexx.common import i18n
from fnexx.games.game import WIDTH
from tests.support.games import EVERY_GAME, in_play, states


def too_wide(text):
    return [line for line in text.splitlines() if width(line) > WIDTH]


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("name", EVERY_GAME)
def test_rules_help_and_tables_fit_80_columns_at_a_full_table(name, language):
    i18n.set_language(language)
    words = EVERY_GAME[name].words
    names = [f"#{seat} strong" for seat in range(1, EVERY_GAME[name].players[-1] + 1)]
    game = in_play(name, ["human"] * len(names))
    assert not too_wide(words.rules(game.settings))
    for state in states(game, "greedy"):
        assert not too_wide(words.help(game.view()))
        shown = words.ending(state, names) if state.over else words.screen(game.view(), names)
        # A list may be folded, but no table: none is wider than its rule.
        assert not [line for line in too_wide(shown) if "--" in line]
