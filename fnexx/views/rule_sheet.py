"""A ruleset as a sheet to fill in, made from the ruleset's own keys, kinds and comments."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Literal, NamedTuple

from fnexx.common.i18n import _, comma_list, in_each_language
from fnexx.common.values import Choice, Flag, Number, Value, ValueKind, Whole, as_typed
from fnexx.league import rule_words
from fnexx.league.presets import presets
from fnexx.league.roster.values import word_key
from fnexx.league.rule_changes import points_values
from fnexx.league.rulesets import default_rules, rule_note, section_notes
from fnexx.race.ruleset import Ruleset, settings
from fnexx.season.standings import PRESETS
from fnexx.views.words import cause_name

Control = Literal["switch", "menu", "number", "text"]

_LONGEST_MENU = 13
"""Enough for 2D, and 0 for never."""


class Setting(NamedTuple):
    key: str
    title: str
    meaning: str
    source: str
    """Whose the default is: "author" or "house"."""
    control: Control
    options: dict[str, str]
    """A menu's values as typed, and in words."""
    span: str
    """A number's range."""
    value: str
    default: str
    """These two are as typed."""
    default_words: str


class Section(NamedTuple):
    name: str
    heading: str
    note: str
    rows: dict[str, list[Setting]]
    """A table's rows by name. A plain list of settings is one row, with no name."""


class Change(NamedTuple):
    key: str
    title: str
    old: str
    new: str


class Offer(NamedTuple):
    """A preset, against the rules in force."""

    name: str
    feel: str
    changes: list[Change]
    typed: dict[str, str]
    """What to fill in."""


def sections(rules: Ruleset) -> list[Section]:
    found: dict[str, Section] = {}
    defaults, notes = default_rules().flat(), section_notes()
    for key, value in rules.flat().items():
        name, *row, _field = key.split(".")
        if name not in found:
            found[name] = Section(name, rule_words.heading(name), notes.get(name, ""), {})
        found[name].rows.setdefault("".join(row), []).append(_setting(key, value, defaults[key]))
    return list(found.values())


def preset_offers(rules: Ruleset) -> list[Offer]:
    return [
        Offer(name, feel, changes_of(rules.changes_to(other)), typed_changes(rules, other))
        for name, feel, other in presets()
    ]


def points_offers() -> dict[str, dict[str, str]]:
    """Each points preset's settings, as typed."""
    return {
        name: {key: as_typed(value) for key, value in points_values(name).items()}
        for name in PRESETS
    }


def typed_changes(rules: Ruleset, other: Ruleset) -> dict[str, str]:
    """What to type into the sheet of `rules` to make them `other`."""
    return {key: _typed(key, new) for key, (_old, new) in rules.changes_to(other).items()}


def as_meant(typed: Mapping[str, str]) -> dict[str, str]:
    return {key: meant(key, text) for key, text in typed.items()}


def shown(key: str, value: object) -> str:
    """A setting as one types it in the language in force, which `meant` reads back."""
    is_word = isinstance(value, bool | str)
    return _words(key, value) if is_word else as_typed(value)


def meant(key: str, typed: str) -> str:
    """A choice, or one of the game's own troubles, may be given in the words of any language."""
    kind = settings().get(key)
    stored = kind.words if isinstance(kind, Choice) else ()
    if _names_a_trouble(key):
        stored = tuple(row.name for row in default_rules().trouble)
    # A trouble's name is the user's own text, unless it is exactly ours.
    fold = str if _names_a_trouble(key) else _loosely
    for value in stored:
        if fold(typed) in map(fold, in_each_language(partial(_words, key, value)).values()):
            return value
    return typed


def options_of(key: str) -> list[str]:
    """What a list offers for a choice or a switch."""
    options = [True, False] if isinstance(settings()[key], Flag) else _options(key)
    return [shown(key, option) for option in options]


def expected_words(key: str, kind: ValueKind[Value]) -> str:
    if not isinstance(kind, Choice):
        return kind.expected()
    return _("one of {choices}").format(choices=comma_list(options_of(key)))


def meaning_of(key: str) -> str:
    """It names a choice's options as `shown` does."""
    meaning = rule_note(key).meaning
    if not isinstance(settings()[key], Choice):
        return meaning
    return _with_options_in_words(meaning, _options_in_words(key))


def changes_of(changes: Mapping[str, tuple[object, object]]) -> list[Change]:
    return [
        Change(key, rule_words.title(key), _words(key, old), _words(key, new))
        for key, (old, new) in changes.items()
    ]


def _setting(key: str, value: Value, default: Value) -> Setting:
    kind, note = settings()[key], rule_note(key)
    options = _options_in_words(key)
    control: Control = "menu" if options else "number" if isinstance(kind, Number) else "text"
    return Setting(
        key,
        rule_words.title(key),
        meaning_of(key),
        note.source,
        "switch" if isinstance(kind, Flag) else control,
        options,
        kind.expected() if isinstance(kind, Number) else "",
        _typed(key, value),
        _typed(key, default),
        _words(key, default),
    )


def _options(key: str) -> list[str | int]:
    kind = settings()[key]
    words, numbers = (kind.words, kind.otherwise) if isinstance(kind, Choice) else ((), kind)
    if isinstance(numbers, Whole) and numbers.high - numbers.low < _LONGEST_MENU:
        return [*words, *range(int(numbers.low), int(numbers.high) + 1)]
    return [] if numbers else [*words]


def _options_in_words(key: str) -> dict[str, str]:
    return {as_typed(option): _words(key, option) for option in _options(key)}


def _loosely(word: object) -> str:
    return word_key(str(word)).replace("リタイア", "リタイヤ")


def _with_options_in_words(meaning: str, options: Mapping[str, str]) -> str:
    """A meaning spells the options as a file does, and in Japanese with a gloss after each."""
    spelt = "|".join(re.escape(option) for option in options if not option.isdigit())
    return re.sub(
        rf'(?<![\w-])"?({spelt})(?![\w-])"?(?:（.*?）)?',
        lambda it: _("“{words}”").format(words=options[it[1]]),
        meaning,
        flags=re.ASCII,
    )


def _names_a_trouble(key: str) -> bool:
    return key.startswith("trouble.") and key.endswith(".name")


def _typed(key: str, value: object) -> str:
    return cause_name(str(value)) if _names_a_trouble(key) else as_typed(value)


def _words(key: str, value: object) -> str:
    return cause_name(str(value)) if _names_a_trouble(key) else rule_words.value_words(key, value)
