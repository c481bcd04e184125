"""Reading a race report back into what each sentence says."""

import re
from types import SimpleNamespace

from tests.support.race_claims import CLAIMS

_NAME = r"[^\W\d][^.,():\d]*?"
_WORDS = dict.fromkeys(("weather", "compound", "team", "tyres", "cause", "reason"), r"[^.()]+?")
_PATTERNS = _WORDS | {
    "driver": _NAME,
    "other": _NAME,
    "cars": r"[^.]+?",
    "shares": r"[^.]+?",
    "when": r"on turn \d+|on the same turn|a turn later",
    "squares": r"\d+ squares?",
    "places": r"\d+ places?",
}
_SAFETY_CAR_CALLS = ("Out came the", "That meant another", "The referee sent out")


def _pattern(template):
    def group(found):
        return f"(?P<{found[1]}>{_PATTERNS.get(found[1], '[0-9]+')})"

    return re.compile(re.sub(r"\\\{(\w+)\\\}", group, re.escape(template)) + "(?: |$)")


_COMPILED = {template: _pattern(template) for template in CLAIMS}


def read(paragraphs, who, distance):
    """Each sentence's template and what it says, with cars for names and a turn for each `when`."""
    previous, safety_cars = None, 0
    for paragraph in paragraphs:
        turn = None
        while paragraph:
            template, found = _first_sentence(paragraph, who)
            paragraph = paragraph[found.end() :]
            fields = {key: _value(key, text, who) for key, text in found.groupdict().items()}
            said = {"off the line": 1, "very last turn": distance, "same turn": turn}
            said["a turn later"] = turn and turn + 1
            turn = next((number for words, number in said.items() if words in found[0]), turn)
            turn = next((fields[k] for k in ("turn", "when") if type(fields.get(k)) is int), turn)
            safety_cars += template.startswith(_SAFETY_CAR_CALLS)
            context = {"turn": turn, "previous": previous, "safety_cars": safety_cars, "who": who}
            previous = SimpleNamespace(**fields | context, text=found.groupdict().get("cars"))
            yield template, previous


def _first_sentence(text, who):
    for template, pattern in _COMPILED.items():
        found = pattern.match(text)
        names = (
            [v for k, v in found.groupdict().items() if k in ("driver", "other")] if found else []
        )
        if found and all(name in who for name in names):
            return template, found
    raise AssertionError(f"no claim is known for: {text}")


def _value(key, text, who):
    if key in ("driver", "other"):
        return who[text]
    if number := re.fullmatch(r"(?:on turn )?(\d+)(?: cars| squares?| places?)?", text):
        return int(number[1])
    return {who.get(name) for name in re.split(", | and ", text)} if key == "cars" else text
