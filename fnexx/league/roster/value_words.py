"""The words that people write for a choice, a tick, a colour or a name, in English and Japanese."""

import re
from functools import lru_cache

from fnexx.common.names import exact_key


def word_key(text: str) -> str:
    """Equal for two words that differ only in case, width, spacing, hyphens or full stops."""
    return "".join(letter for letter in exact_key(text) if letter not in "-_.\ufe0e\ufe0f")


def _index(words_by_meaning: dict[str, str]) -> dict[str, str]:
    return {
        word_key(word): meaning
        for meaning, words in words_by_meaning.items()
        for word in (meaning, *words.split())
    }


CHOICES = {
    "speed": _index(
        {
            "high": "h hi fast high-speed 高 高速 高速型 高速コース 高速サーキット",
            "medium": "m mid med middle medium-speed 中 中速 中速型 中速コース 中速サーキット",
            "low": "l lo slow low-speed 低 低速 低速型 低速コース 低速サーキット",
        }
    ),
    "compound": _index(
        {
            "soft": "s softs ソフト ソフトタイヤ",
            "hard": "h hards ハード ハードタイヤ",
            "intermediate": "i int inter inters intermediates インター インターミディエイト"
            " インターミディエート インターミディエイトタイヤ 浅溝",
            "wet": "w wets full-wet rain ウェット ウエット レイン ウェットタイヤ レインタイヤ"
            " フルウェット 雨 雨用 深溝",
        }
    ),
    "weather": _index(
        {"fine": "dry sunny 晴れ 晴", "light": "light-rain 小雨", "heavy": "heavy-rain 大雨"}
    ),
    "role": _index(
        {
            "race": "racer racing race-driver race-drivers regular active main first second 1st 2nd"
            " レース 現役 正 出走 レギュラー 正ドライバー レースドライバー"
            " ファースト セカンド エース",
            "reserve": "reserves reserve-driver reserve-drivers test tester test-driver"
            " test-drivers sub substitute spare inactive retired retired-drivers former-drivers"
            " free-agents 引退 引退ドライバー"
            " リザーブ 控え 補欠 テスト リザーブドライバー テストドライバー",
        }
    ),
    "status": _index(
        {
            "finished": "finish fin classified running lapped ok 完走 周回遅れ",
            "retired": "dnf ret retd ret'd rtd retire retirement r out did-not-finish"
            " retirements dnfs non-finishers リタイヤ リタイア",
            "dsq": "dq disq disqualified ex excluded 失格 除外",
            "dns": "did-not-start non-starters wd withdrawn withdrew dnp dna"
            " 不出走 欠場 未出走 出走せず 棄権",
            "dnq": "dnpq did-not-qualify not-qualified non-qualifiers"
            " 予選落ち 予選不通過 予備予選落ち 予選敗退",
            "nc": "not-classified unclassified 完走扱いせず 周回不足 規定周回不足 順位なし",
        }
    ),
}
"""For each field that offers a choice: a word's key, and the choice that it means."""

FLAGS = _index(
    {
        "yes": "y true t 1 on ja oui si sí wahr vrai ○ 〇 ◯ ◎ ● ⭕ ✓ ✔ ☑ ✅ ★ ☆ *"
        " 有 有り あり はい 該当",
        "no": "n false f 0 off nein non falsch faux none × ✕ ✖ ✗ ✘ ❌ ☐ 無 無し なし いいえ",
    }
)

_VACANT = _index(
    {
        "vacant": "tba tbc tbd (none) n/a ? ?? ??? free-agent free-agents no-team unsigned"
        " 未定 (未定) 空席 空き なし (なし) 無し 無所属 所属なし フリー"
    }
)


@lru_cache(maxsize=4096)
def is_vacant(text: str) -> bool:
    """What stands in for a name that there is not, or not yet. None and NA may be names."""
    return word_key(text) in _VACANT


SEVERAL_PEOPLE = re.compile(r"[/／&＆;、､]|\sand\s")
"""What stands between two people's names, and hardly ever inside one."""

COLOURS = _index(
    {
        "#D40000": "red 赤 赤色 レッド",
        "#8B0000": "dark-red maroon crimson えんじ 臙脂",
        "#FF8000": "orange 橙 橙色 オレンジ",
        "#FFD700": "yellow 黄 黄色 イエロー",
        "#C9A227": "gold 金 金色 ゴールド",
        "#7FD13B": "lime light-green 黄緑 ライム",
        "#008000": "green 緑 緑色 グリーン",
        "#004225": "dark-green racing-green 深緑",
        "#00A19C": "teal turquoise 青緑 ターコイズ",
        "#5BC0EB": "cyan light-blue sky-blue 水色 空色 シアン",
        "#0050C8": "blue 青 青色 ブルー",
        "#001F5B": "navy dark-blue 紺 紺色 ネイビー",
        "#7030A0": "purple violet 紫 紫色 パープル",
        "#FF69B4": "pink 桃 桃色 ピンク",
        "#8B4513": "brown 茶 茶色 ブラウン",
        "#FFFFFF": "white 白 白色 ホワイト",
        "#C0C0C0": "silver 銀 銀色 シルバー",
        "#808080": "grey gray 灰 灰色 グレー",
        "#000000": "black 黒 黒色 ブラック",
    }
)
