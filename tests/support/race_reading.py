"""Reading a race's story back into what each sentence says."""

import re
from types import SimpleNamespace

from tests.support.race_claims import CLAIMS

_NAME = r"[^\W\d][^.,():\d]*?"
_WORDS = dict.fromkeys(("weather", "compound", "team", "tyres", "cause"), r"[^.()]+?")
_PHRASES = dict.fromkeys(("cars", "who", "shares", "troubles"), r"[^.]+?")
_PATTERNS = {
    **_WORDS,
    **_PHRASES,
    "driver": _NAME,
    "other": _NAME,
    "when": r"on turn \d+|on the same turn|on that turn too|on the (?:last|opening) turn",
    "turns": r"\d+(?:(?:, | and )\d+)*",
    "squares": r"\d+ squares?",
    "places": r"\d+ places?",
    "referee": r"The referee|Citing “[^”]+”, the referee",
    "note": r"[^”]+",
}
_SAFETY_CAR_CALLS = ("Out came the", "That meant another", "The safety car", "{referee} sent out")


def _pattern(template):
    def group(found):
        return f"(?P<{found[1]}>{_PATTERNS.get(found[1], '[0-9]+')})"

    return re.compile(re.sub(r"\\\{(\w+)\\\}", group, re.escape(template)) + "(?: |$)")


_COMPILED = {template: _pattern(template) for template in CLAIMS}


def read(paragraphs, names, distance):
    """Each sentence's template and what it says, with cars for names and the turn that it is on."""
    implied = {"opening turn": 1, "The start decided": 1, "last turn": distance, "On the grid": 0}
    safety_cars = 0
    for paragraph in paragraphs:
        turn = None
        while paragraph:
            template, found = _first_sentence(paragraph, names)
            paragraph = paragraph[found.end() :]
            fields = {key: _value(key, text, names) for key, text in found.groupdict().items()}
            turn = next((number for words, number in implied.items() if words in found[0]), turn)
            dates = (fields.get(key) for key in ("last", "turn", "when"))
            turn = next((date for date in dates if type(date) is int), turn)
            safety_cars += template.startswith(_SAFETY_CAR_CALLS)
            context = {"turn": turn, "first": fields.get("turn"), "safety_cars": safety_cars}
            text = found.groupdict().get("who")
            yield template, SimpleNamespace(**fields | context, names=names, text=text)


def _first_sentence(text, names):
    for template, pattern in _COMPILED.items():
        if found := pattern.match(text):
            named = [it for key, it in found.groupdict().items() if key in ("driver", "other")]
            if all(name in names for name in named):
                return template, found
    raise AssertionError(f"no claim is known for: {text}")


def _value(key, text, names):
    if key in ("driver", "other"):
        return names[text]
    if key == "referee":
        return "".join(re.findall("“(.+)”", text))
    if number := re.fullmatch(r"(?:on turn )?(\d+)(?: cars| squares?| places?)?", text):
        return int(number[1])
    if key in ("cars", "who"):
        return {names.get(name) for name in re.split(", | and ", text)}
    return text
