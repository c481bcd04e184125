"""The Japanese for the words of commands and answers. Either language is read in both."""

from fnexx.league.roster.values import word_key

_TO_KATAKANA = {
    letter: letter + ord("ァ") - ord("ぁ") for letter in range(ord("ぁ"), ord("ゖ") + 1)
}

_JAPANESE = {
    # Answers, most of which are standing orders too
    "hold": "キープ 維持",
    "challenge": "仕掛ける しかける 仕掛け チャレンジ",
    "battle": "バトル",
    "swap": "入れ替え 入れ替える 入替 いれかえ チームオーダー",
    "wait": "様子見 ようすみ 待つ",
    "stay": "ステイアウト ステイ stayout",
    "retire": "リタイヤ リタイア",
    "continue": "続行 ぞっこう",
    "yes": "はい y",
    "no": "いいえ n",
    # Pace
    "turn": "ターン 進む すすむ 進める 次 つぎ",
    "incident": "事件まで 事件 じけん",
    "until": "スキップ まで",
    "finish": "ゴールまで ゴール 最後まで",
    "undo": "戻す もどす 戻る もどる",
    "redo": "やり直す やり直し やりなおす",
    "reroll": "振り直す 振り直し ふりなおす",
    "correct": "訂正 ていせい 修正",
    "quit": "終了 しゅうりょう 中断 やめる exit q",
    "results": "結果 けっか",
    # Looking
    "board": "盤面 ばんめん ボード 順位",
    "grid": "グリッド",
    "log": "ログ",
    "rolls": "出目 でめ",
    "odds": "勝率 しょうりつ オッズ",
    "orders": "指示 しじ",
    "help": "ヘルプ ?",
    # The pit wall
    "manage": "担当 たんとう",
    "release": "担当解除 解除",
    "dice": "ダイス サイコロ",
    "auto": "おまかせ お任せ 自動",
    "mine": "自分 じぶん 手動",
    "all": "全部 ぜんぶ すべて 全て 全員 全車",
    "push": "プッシュ",
    "stop": "ピット ピットイン pit",
    "again": "追加 もう一度 also too",
    "cancel": "取消 取り消し 取り消す キャンセル",
    # The referee
    "referee": "裁定 審判 レフェリー",
    "weather": "天候 てんこう 天気",
    "safetycar": "セーフティカー セーフティーカー sc",
    "move": "移動 いどう",
    "penalise": "ペナルティ ペナルティー penalize",
    "tyres": "タイヤ tyre tires tire",
    "life": "ライフ",
    "body": "ボディダメージ ボディ body-damage",
    "mechanical": "メカニカルダメージ メカニカル mechanical-damage",
    "note": "メモ",
    # The off-season
    "step": "ステップ",
    "omit": "省略 しょうりゃく",
    "overrule": "変更 へんこう",
    "rename": "改名 かいめい",
}


def _key(word: str) -> str:
    """Hiragana counts as katakana, so that a word need not be converted before Enter."""
    return word_key(word).translate(_TO_KATAKANA)


_MEANINGS = {_key(word): english for english, words in _JAPANESE.items() for word in words.split()}


def meaning(word: str) -> str:
    """The English word that it stands for, or else its own plain form."""
    return _MEANINGS.get(_key(word), word_key(word))


def spellings(english: str) -> list[str]:
    """The English word, and its usual Japanese."""
    return [english, *_JAPANESE.get(english, "").split()[:1]]
