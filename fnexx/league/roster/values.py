"""Reading one value as people type it, in a cell or on the command line."""

import math
import re
import unicodedata
from collections.abc import Callable

from fnexx.common import limits
from fnexx.common.errors import Refusal
from fnexx.common.i18n import _, comma_list
from fnexx.common.names import exact_key
from fnexx.league.roster.fields import Field, Value
from fnexx.league.roster.value_words import CHOICES, COLOURS, FLAGS, word_key

_DASHES = "-‐‑‒–—―−ー－ｰ─━"
_EDGE_SPACE = " \t\r\n\u00a0\u3000\u200b\u200e\u200f\u2060\ufeff"
_LINE_BREAK = re.compile(r"[\t\n\v\r\x85\u2028\u2029]")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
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
_HEX_COLOUR = re.compile(r"#?([0-9a-f]{6})|#([0-9a-f]{3})")

_PLACE = ("p pos", "st nd rd th 位 着 番 番手")
_TURNS = ("", "t turn turns ターン")
_AFFIXES = {
    "round": ("r rd rnd round race 第 ラウンド", "戦 戦目 st nd rd th"),
    "number": ("# no", "番 号 号車"),
    "position": _PLACE,
    "grid": _PLACE,
    "laps": ("", "l lap laps 周 周回 ラップ"),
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
    "half_points": {"half": True, "ハーフ": True, "x": True},
}


class BadValue(Refusal):
    """A value that its field cannot hold. `expected` says what it can, as a noun phrase."""

    def __init__(self, field: Field, raw: object, expected: str) -> None:
        self.expected = expected
        super().__init__(
            _('{field} cannot be "{value}": expected {expected}.').format(
                field=_(field.label), value=as_shown(raw), expected=expected
            )
        )


def parse_value(field: Field, raw: object) -> Value:
    """What `raw` means in `field`. A blank or a dash is None."""
    if is_blank(raw):
        return None
    value = _READERS[field.type](field, raw) if isinstance(raw, str | int | float) else None
    if value is None:
        raise BadValue(field, raw, expectation(field))
    return value


def require_number(field: Field, raw: object) -> float:
    """Like `parse_value`, for a number that cannot be left blank."""
    if not isinstance(number := parse_value(field, raw), int | float):
        raise BadValue(field, raw, expectation(field))
    return number


def is_blank(raw: object) -> bool:
    return raw is None or (isinstance(raw, str) and not raw.strip(_EDGE_SPACE + _DASHES))


def is_tick(raw: object) -> bool:
    """A plain yes. ◎ and ★ are not, since they may rank above ○."""
    key = word_key(as_text(raw))
    return FLAGS.get(key) == "yes" and key not in ("1", "◎", "★", "☆")


def as_text(raw: object) -> str:
    """A cell as its owner sees it: spreadsheets store 7 as 7.0."""
    if isinstance(raw, bool):
        return str(raw).upper()
    return f"{raw:.15g}" if isinstance(raw, float) else str(raw)


def as_shown(raw: object, longest: int = 40) -> str:
    """A value made fit to quote in a message."""
    text = _UNPRINTABLE.sub("\ufffd", " ".join(as_text(raw).split()))
    return text if len(text) <= longest else text[: longest - 1] + "…"


def expectation(field: Field) -> str:
    limit = {"low": f"{field.low:g}", "high": f"{field.high:g}"}
    match field.type:
        case "integer":
            return _("a whole number from {low} to {high}").format(**limit)
        case "decimal":
            return _("a number from {low} to {high}").format(**limit)
        case "flag":
            return _("yes or no")
        case "choice":
            return _("one of {choices}").format(choices=comma_list(field.choices))
        case "colour":
            return _("a colour such as #D40000 or red")
    return _("text of at most {length} characters, without control characters").format(
        length=limits.NAME_LENGTH
    )


def _text(field: Field, raw: str | float) -> str | None:
    lines = (line.strip().strip(_EDGE_SPACE) for line in _LINE_BREAK.split(as_text(raw)))
    text = " ".join(line for line in lines if line)
    fit = len(text) <= limits.NAME_LENGTH and exact_key(text) and not _UNPRINTABLE.search(text)
    return text if fit else None


def _number(field: Field, raw: str | float) -> float | None:
    if isinstance(raw, bool):
        return None
    readings = _readings(field, raw) if isinstance(raw, str) else [raw]
    possible = {_fitted(field, reading) for reading in readings} - {None}
    if len(possible) > 1:
        raise BadValue(field, raw, _("a number without a thousands separator"))
    return possible.pop() if possible else None


def _fitted(field: Field, number: float) -> float | None:
    if not field.low - 1e-9 <= number <= field.high + 1e-9:
        return None
    if field.type == "decimal":
        return round(float(number), 6)
    # A formula's 6.999999999999999 is the 7 that its cell shows.
    return round(number) if math.isclose(number, round(number), abs_tol=1e-9) else None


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
    # NFKC would make 52 of 5², and dropping spaces would make it of "5 2".
    if re.search(r"[\d.,]\s+[\d.,]|[²³¹⁰-⁹]", typed) or (len(typed) > 1 and _circled(typed)):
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


def _circled(text: str) -> bool:
    return any("①" <= letter <= "⑳" for letter in text)


def _scale(field: Field, before: str, after: str) -> float | None:
    """What a number's unit multiplies it by, or None for words that do not belong to the field."""
    if field.name == "length_km" and after and not before:
        return _KILOMETRES.get(after)
    prefixes, suffixes = _AFFIXES.get(field.name, ("", ""))
    return 1 if before in ("", *prefixes.split()) and after in ("", *suffixes.split()) else None


def _flag(field: Field, raw: str | float) -> bool | None:
    key = word_key(as_text(raw))
    if key in _TICKS.get(field.name, {}):
        return _TICKS[field.name][key]
    if key == "x":
        raise BadValue(field, raw, _("yes or no (an x is a tick to some and a cross to others)"))
    return FLAGS[key] == "yes" if key in FLAGS else None


def _choice(field: Field, raw: str | float) -> str | None:
    return CHOICES[field.name].get(word_key(as_text(raw)))


def _colour(field: Field, raw: str | float) -> str | None:
    key = word_key(as_text(raw))
    if found := _HEX_COLOUR.fullmatch(key):
        return "#" + (found[1] or "".join(digit * 2 for digit in found[2])).upper()
    return COLOURS.get(key)


_READERS: dict[str, Callable[[Field, str | float], Value]] = {
    "name": _text,
    "text": _text,
    "integer": _number,
    "decimal": _number,
    "flag": _flag,
    "choice": _choice,
    "colour": _colour,
}
