"""Reading a field as people write it: units, ticks and synonyms come off, and its kind decides."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from fnexx.common.cells import as_text
from fnexx.common.dates import Day
from fnexx.common.i18n import _, comma_list, language, pgettext
from fnexx.common.names import exact_key
from fnexx.common.values import BadValue, Choice, Colour, Flag, Number, Whole
from fnexx.league.roster.fields import CompoundName, Field, Value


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
        {
            "fine": "dry sunny 晴れ 晴 晴れ用 ドライ",
            "light": "light-rain 小雨 小雨用",
            "heavy": "heavy-rain 大雨 大雨用",
        }
    ),
    "session": _index(
        {
            "race": "r gp grand-prix main main-race feature feature-race"
            " 決勝 決勝レース 本戦 レース グランプリ",
            "sprint": "s sr spr sprint-race スプリント スプリントレース",
        }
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
            "finished": "finish fin classified running lapped ok completed 完走 周回遅れ 同一周回",
            "retired": "dnf ret retd ret'd rtd retire retirement r out did-not-finish"
            " retirements dnfs non-finishers リタイヤ リタイア",
            "dsq": "d e dq disq disqualified ex excluded 失格 除外",
            "dns": "did-not-start non-starters w wd withdrawn withdrew dnp dna"
            " 不出走 欠場 未出走 出走せず 棄権",
            "dnq": "dnpq did-not-qualify not-qualified non-qualifiers"
            " 予選落ち 予選不通過 予備予選落ち 予選敗退",
            "nc": "n not-classified unclassified 完走扱いせず 周回不足 規定周回不足 順位なし",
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


_DASHES = "-‐‑‒–—―−ー－ｰ─━"
_EDGE_SPACE = " \t\r\n\u00a0\u3000\u200b\u200e\u200f\u2060\ufeff"
_LINE_BREAK = re.compile(r"[\t\n\v\r\x85\u2028\u2029]")
# Japanese accounts write a minus as a triangle. The stroke in ターン is a vowel.
_MINUS = re.compile(f"(?<![ァ-ヺ])[{_DASHES}▲△]|-")
_NUMBER = re.compile(
    r"(?P<before>[^-+±\d.,]*\.?(?<!^\.))(?P<sign>[-+±]?)"
    r"(?P<digits>\d{1,15}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?P<after>\D*)",
    re.ASCII,
)
# As Excel saves a cell in its scientific format. A bare 1e1 is more likely a slip.
_SCIENTIFIC = re.compile(r"-?\d(?:[.,]\d{1,15})?e[-+]\d\d", re.ASCII)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")

_PLACE = ("p pos", "st nd rd th 位 着 番 番手")
_TURNS = ("", "t turn turns ターン")
_AFFIXES = {
    "round": ("r rd rnd round race 第 ラウンド", "戦 戦目 st nd rd th"),
    "number": ("# no", "番 号 号車"),
    "position": _PLACE,
    "grid": _PLACE,
    "laps": ("", "l lap laps 周 周回 ラップ"),
    "age": ("", "歳 才 y yrs years"),
    "contract": ("残り あと", "年 y yr yrs year years"),
    "turns": _TURNS,
    "life": _TURNS,
    "points_factor": ("x ×", "x × 倍"),
}
"""The words that may stand before and after a field's number."""
_KILOMETRES = {"km": 1, "キロ": 1, "m": 0.001, "mi": 1.609344, "miles": 1.609344}
_NAMED_NUMBERS: dict[str, dict[str, float]] = {
    "round": {"開幕戦": 1},
    "position": {"優勝": 1, "win": 1, "winner": 1}
    | {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6},
    "grid": {"pp": 1, "pole": 1, "ポール": 1},
    "points_factor": {"half": 0.5, "ハーフ": 0.5, "double": 2},
}
_NOT_APPLICABLE = ("n/a", "na", "nil", "該当なし")
_TICKS = {
    "street": dict.fromkeys(("street", "市街地", "公道"), True)
    | dict.fromkeys(("permanent", "race", "road", "常設"), False),
    "fastest_lap": {"fl": True, "f": True, "x": True},
    "pole": {"p": True, "pp": True, "pole": True, "ポール": True, "x": True},
    "sprint": {"s": True, "sprint": True, "スプリント": True},
    "half_points": {"half": True, "ハーフ": True, "x": True},
}


def parse_value(field: Field, raw: object) -> Value:
    """What `raw` means in `field`. A blank or a dash is None."""
    if (value := value_in(field, raw)) is None and not is_blank(raw):
        raise _refusal(field, raw)
    return value


def require_number(field: Field, raw: object) -> float:
    """Like `parse_value`, for a number that cannot be left blank."""
    if not isinstance(number := value_in(field, raw), int | float):
        raise _refusal(field, raw)
    return number


def value_in(field: Field, raw: object) -> Value:
    """Like `parse_value`, but what it would refuse is None too."""
    if isinstance(field.holds, Day):
        return field.holds.parse(raw)
    if is_blank(raw) or not isinstance(raw, str | int | float):
        return None
    if isinstance(field.holds, Number):
        numbers = _numbers(field, field.holds, raw)
        return numbers.pop() if len(numbers) == 1 else None
    return field.holds.parse(_plain(field, as_text(raw)))


def compound_among(typed: str, compounds: Iterable[str]) -> str | None:
    """The one that is meant, whatever its case, width or spacing."""
    key = word_key(typed)
    return next((it for it in compounds if word_key(it) == CHOICES["compound"].get(key, key)), None)


def fits(field: Field, raw: object) -> bool:
    return value_in(field, raw) is not None


def mostly_fit(field: Field, cells: Sequence[object]) -> bool:
    filled = [cell for cell in cells if not is_blank(cell)]
    return 2 * sum(fits(field, cell) for cell in filled) > len(filled)


def is_blank(raw: object) -> bool:
    return raw is None or (isinstance(raw, str) and not raw.strip(_EDGE_SPACE + _DASHES))


def is_signed(raw: object) -> bool:
    text = unicodedata.normalize("NFKC", raw).strip(_EDGE_SPACE) if isinstance(raw, str) else ""
    return not is_blank(text) and (text.startswith("+") or bool(_MINUS.match(text)))


def is_tick(raw: object) -> bool:
    """A plain yes. ◎ and ★ are not, since they may rank above ○."""
    key = word_key(as_text(raw))
    return FLAGS.get(key) == "yes" and key not in ("1", "◎", "★", "☆")


def usual_word(choice: Value) -> str:
    return {
        "race": _("race driver"),
        "reserve": _("reserve"),
        "high": pgettext("speed", "high"),
        "medium": pgettext("speed", "medium"),
        "low": pgettext("speed", "low"),
        "fine": pgettext("weather", "fine"),
        "light": pgettext("weather", "light rain"),
        "heavy": pgettext("weather", "heavy rain"),
        "soft": pgettext("compound", "soft"),
        "hard": pgettext("compound", "hard"),
        "intermediate": pgettext("compound", "intermediate"),
        "wet": pgettext("compound", "wet"),
    }.get(str(choice), str(choice))


def _refusal(field: Field, raw: object) -> BadValue:
    holds, expected = field.holds, field.holds.expected()
    if isinstance(holds, Number) and isinstance(raw, str) and len(_numbers(field, holds, raw)) > 1:
        expected = _("a number without a thousands separator")
    elif isinstance(holds, Choice) and language() == "ja":  # the English words are the stored ones
        words = [usual_word(it) if fits(field, usual_word(it)) else it for it in holds.words]
        expected = _("one of {choices}").format(choices=comma_list(words))
    elif isinstance(holds, Flag) and word_key(as_text(raw)) == "x":
        expected = _("yes or no (an x is a tick to some and a cross to others)")
    return BadValue(field.name, as_text(raw), expected, _(field.label))


def _plain(field: Field, text: str) -> object:
    match field.holds:
        case Flag():
            return _TICKS.get(field.name, {}).get(word_key(text), FLAGS.get(word_key(text)))
        case Choice():
            return CHOICES[field.name].get(word_key(text))
        case CompoundName() if word_key(text) in CHOICES["compound"]:
            return CHOICES["compound"][word_key(text)]
        case Colour():
            return COLOURS.get(word_key(text), word_key(text))
    lines = (line.strip().strip(_EDGE_SPACE) for line in _LINE_BREAK.split(text))
    return " ".join(filter(None, lines)) if exact_key(text) else None


def _numbers(field: Field, holds: Number, raw: str | float) -> set[float]:
    """The readings that the field has room for."""
    readings = _readings(field, raw) if isinstance(raw, str) else [raw]
    # A formula's 6.999999999999999 is the 7 that its cell shows.
    fitting = (holds.parse(round(n, 6)) for n in readings if not isinstance(n, bool))
    return {n if isinstance(holds, Whole) else float(n) for n in fitting if n is not None}


def _readings(field: Field, typed: str) -> list[float]:
    """Every number that the text could be: 1,000 is one in Berlin and a thousand in London."""
    key = word_key(typed)
    if key in _NAMED_NUMBERS.get(field.name, {}):
        return [_NAMED_NUMBERS[field.name][key]]
    says_none = key in _NOT_APPLICABLE or (FLAGS.get(key) == "no" and not key.isdecimal())
    if field.default == 0 and says_none:
        return [0]
    if field.name == "street" and is_tick(typed):
        return [1]  # the game's author writes 「市街地」補正有 for a bonus of 1
    text = _MINUS.sub("-", unicodedata.normalize("NFKC", typed).strip(_EDGE_SPACE).casefold())
    # NFKC would make 52 of 5² or ⑤②, and dropping spaces would make it of "5 2".
    if re.search(r"[\d.,]\s+[\d.,]|[²³¹⁰-⁹]|.[①-⑳]|[①-⑳].", typed, re.DOTALL):
        return []
    if _SCIENTIFIC.fullmatch(text):
        return [float(text.replace(",", "."))]
    parts = _NUMBER.fullmatch("".join(text.split()))
    scale = parts and _scale(field, word_key(parts["before"]), word_key(parts["after"]))
    if not parts or not scale or "-" in parts["after"]:
        return []
    digits = parts["digits"]
    numbers = [float(digits.replace(",", "."))]
    if _THOUSANDS.fullmatch(digits):
        numbers.append(float(re.sub("[.,]", "", digits)))
    if parts["sign"] == "±" and any(numbers):
        return []
    return [number * scale * (-1 if parts["sign"] == "-" else 1) for number in numbers]


def _scale(field: Field, before: str, after: str) -> float | None:
    """What a number's unit multiplies it by, or None for words that do not belong to the field."""
    if field.name == "length_km" and after and not before:
        return _KILOMETRES.get(after)
    prefixes, suffixes = _AFFIXES.get(field.name, ("", ""))
    return 1 if before in ("", *prefixes.split()) and after in ("", *suffixes.split()) else None
