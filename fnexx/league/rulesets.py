"""Rulesets as files: the shipped defaults, a user's house rules, and a season's stored copy."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from fnexx.common import files
from fnexx.common.errors import Invalid, Refusal, Remedy
from fnexx.common.i18n import _
from fnexx.common.resources import DATA
from fnexx.race.ruleset import TROUBLE_ROWS, Ruleset, dotted, settings

# A comment of the default file that is shown to users, and so translated.
WORDED_COMMENT = r"(?m)^(## |# \[\w+\] )(.+)$"
_MARKED_KEY = (
    r"(?m)^\[(?P<section>.+)\]$"
    r"|^(?:# \[(?P<above>\w+)\] (?P<meaning>.+)\n)?(?P<field>\w+) = .*?(?:# \[(?P<beside>\w+)\])?$"
)
_SECTION_NOTE = r"\n\n## (.+)\n(?:## .+\n)*\n?\[(\w+)"


class RuleNote(NamedTuple):
    source: str
    """Whose the default is: "author" or "house"."""
    meaning: str


@cache
def default_rules() -> Ruleset:
    import tomllib

    return Ruleset.from_mapping(tomllib.loads(_default_text()))


def read_rules(path: Path) -> Ruleset:
    return rules_in(files.read_text(path), path)


def rules_in(text: str, path: Path | str) -> Ruleset:
    """The rules in a file's text, with the defaults for whatever it leaves out."""
    import tomllib

    if not text.strip():
        raise Invalid(_("{path} is empty.").format(path=path), Remedy("export-rules"))
    try:
        # A Japanese keyboard's wide space and a web page's no-break space look like any other.
        changes = tomllib.loads(re.sub("[\u3000\xa0]", " ", text) + "\n")
    except (ValueError, RecursionError) as error:
        raise _syntax_refusal(path, text, error) from error
    try:
        return default_rules().with_values(dotted(changes))
    except Refusal as refusal:
        refusal.cause = f"{path}: {refusal.cause}"
        raise


def stored_rules(mapping: Mapping[str, Any]) -> Ruleset:
    """A season's own copy, which may be older than some keys.

    Those take their defaults, so a new key's default must be how the game behaved without it.
    """
    stored = dotted(mapping)
    if len(stored) == len(settings()):
        return Ruleset.from_mapping(stored)
    return default_rules().with_values(stored)


def rules_toml(rules: Ruleset) -> str:
    """The commented default file, in the language in force, holding this ruleset's values."""
    import tomlkit

    text = re.sub(WORDED_COMMENT, lambda line: line[1] + _(line[2]), _default_text())
    document = tomlkit.parse(text)
    defaults = default_rules().flat()
    for key, value in rules.flat().items():
        if value != defaults[key]:
            *path, field = key.split(".")
            table: Any = document
            for part in path:
                table = table[part]
            table[field] = tomlkit.item(list(value) if isinstance(value, tuple) else value)
            # So that a changed value is not taken for the author's.
            default = tomlkit.item(defaults[key]).as_string()
            table.item(field).comment(_("changed from {value}").format(value=default))
    return tomlkit.dumps(document)


def rule_note(key: str) -> RuleNote:
    """Whose rule a key's default is, and its meaning in the language in force."""
    source, meaning = _notes()[key]
    return RuleNote(source, _(meaning))


def section_notes() -> dict[str, str]:
    """What the default file says above some of its sections, in the language in force."""
    return {name: _(note) for note, name in re.findall(_SECTION_NOTE, _default_text())}


@cache
def _notes() -> dict[str, RuleNote]:
    """Read from the default file's comments, so that each key is explained in one place."""
    notes: dict[str, RuleNote] = {}
    section = ""
    for line in re.finditer(_MARKED_KEY, _default_text()):
        if line["section"]:
            section = line["section"]
            continue
        field = line["field"]
        meaning = line["meaning"] or notes[f"trouble.{TROUBLE_ROWS[0]}.{field}"].meaning
        notes[f"{section}.{field}"] = RuleNote(line["above"] or line["beside"], meaning)
    return notes


def _default_text() -> str:
    return (DATA / "rules.toml").read_text(encoding="utf-8")


def _syntax_refusal(path: Path | str, text: str, error: Exception) -> Invalid:
    lines = text.rstrip().split("\n")
    found = re.search(r"at line (\d+)", str(error))
    number = min(int(found[1]), len(lines)) if found else len(lines)
    message = _(
        "{path}, line {number}, cannot be read: {line}\n"
        "Write each key once, in half-width characters, with words in quotes and lists in "
        'brackets: format = "knockout" or table = [9, 6, 4].'
    )
    return Invalid(message.format(path=path, number=number, line=lines[number - 1].strip()[:80]))
