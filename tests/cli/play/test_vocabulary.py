"""Playing in Japanese words, and words that mean nothing."""

import pytest

from fnexx.cli.play import typed
from fnexx.cli.play.help import help_lines
from fnexx.common.i18n import speaking
from tests.support.hand_play import ENTER, logged, on_the_grid, pending, play
from tests.support.operations import events

IN_BOTH = {
    "manage Flo": "担当　Ｆｌｏ",
    "dice managed": "ダイス 担当",
    "dice auto Flo": "ダイス 自動 Flo",
    "dice mine Flo": "さいころ 自分 Flo",
    "until 3": "３まで",
    "turn": "進む",
    "challenge": "仕掛ける",
    "undo": "もどす",
    "redo": "やり直す",
    "undo turn 2": "戻す ターン２",
    "hold Bob until 6": "キープ Bob 6ターンまで",
    "stop Cy on 4 for hard": "ピット Cy 4 ハード",
    "stop Cy again on 6 for soft": "ピット Cy 追加 6 ソフト",
    "push Cy": "ﾌﾟｯｼｭ Cy",
    "cancel push": "取消 プッシュ",
    "move Di -2: 近道": "移動 Di ー２：近道",
    "tyres Ed wet": "タイヤ Ed ウェット",
    "body Ed 2": "ボディダメージ Ed ２",
    "note 雨: 来るか": "メモ：雨: 来るか",
    "finish": "ゴールまで",
}


def test_a_race_in_japanese_words_is_the_race_in_english_ones(fnexx, built):
    def played(lines):
        league = built(on_the_grid)
        shown = play(fnexx, *lines)
        assert "not understood" not in shown
        said = [line.partition(" > ")[0] for line in shown.splitlines()]
        return said, events(league)

    assert played(IN_BOTH.values()) == played(IN_BOTH)


def test_japanese_help_shows_the_same_commands_as_english_help():
    def verbs():
        rows = [line for line in help_lines("all") if line.startswith("  ")]
        return [typed.command(row.replace(",", " ").replace("|", " "))[0] for row in rows]

    with speaking("ja"):
        japanese = verbs()
    assert japanese == verbs()


@pytest.mark.parametrize("word", ["様子見", "ようすみ", "キープ", "ｈ", "いいえ"])
def test_any_word_for_declining_holds(fnexx, built, word):
    league = built(on_the_grid)
    play(fnexx, ENTER, ENTER, word, options="--manage Flo")
    assert 5 in [hold.car for hold in logged(league, "hold")]


def test_a_japanese_prompt_shows_the_letters_that_will_do(fnexx, built):
    built(on_the_grid)
    shown = play(fnexx, ENTER, "safety-car", ENTER, options="--manage Flo --lang ja")
    assert all(word in shown for word in ("ステイアウト(st)", "ソフト(so)", "ハード(h)"))


def test_an_unknown_word_is_named_with_the_nearest_command(fnexx, built):
    built(on_the_grid)
    shown = play(fnexx, "undp", "ほげ", "z" * 99)
    assert '"undp" is not understood. Did you mean `undo`?' in shown
    assert '"ほげ" is not understood.\n' in shown
    assert f'"{"z" * 30}..." is not understood.' in shown
    assert pending(fnexx) == "Next: turn 1."
