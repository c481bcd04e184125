import ast
import re
from collections import Counter
from string import Formatter

import pytest

from scripts import translations
from tests.support.help import every_command

JAPANESE = re.compile(r"[ぁ-ヿ一-龯]")
# Click's own messages, which our source does not hold.
BORROWED = "click.po"


@pytest.fixture(scope="module")
def entries():
    return translations.translations()


def placeholders(text):
    braces = {(name, conversion) for _, name, _, conversion in Formatter().parse(text) if name}
    return braces | set(re.findall(r"%\(\w+\)s", text))


def test_the_catalogs_hold_every_message_once_and_no_other(entries):
    wanted = translations.messages().keys()
    held = Counter(translations.key(entry) for _path, entry in entries)
    borrowed = {translations.key(entry) for path, entry in entries if path.name == BORROWED}
    assert wanted - held.keys() == set()
    assert held.keys() - wanted - borrowed == set()
    assert [key for key, count in held.items() if count > 1] == []


def test_no_message_hides_from_the_extractor_in_an_f_string(entries):
    held = {entry.msgid for _path, entry in entries}
    sources = (path.read_text(encoding="utf-8") for path in translations.SOURCES[0].rglob("*.py"))
    hidden = (found for text in sources for found in re.findall(r"\{_\(('.*?')\)", text))
    assert set(map(ast.literal_eval, hidden)) - held == set()


def test_translations_keep_their_placeholders(entries):
    for _path, entry in entries:
        translated = entry.msgstr or entry.msgstr_plural[0]
        assert placeholders(translated) == placeholders(entry.msgid_plural or entry.msgid), entry


def test_all_help_is_japanese(fnexx):
    for line, command in every_command():
        page = fnexx(f"--lang ja {line} --help")
        assert not re.search(
            r"Usage|Options|Examples|Commands|Show this|default:|required", page
        ), line
        assert JAPANESE.search(command.get_short_help_str()), line
        assert not any(
            param.help in page
            for param in command.params
            if getattr(param, "help", "") and len(param.help) > 12
        ), line


@pytest.mark.parametrize(
    "line",
    ["nonsense", "standings --format xml", "standings --nonsense", "results x", "season new"],
)
def test_wrong_usage_is_explained_in_japanese(fnexx, line):
    result = fnexx.run(f"--lang ja {line}")
    assert result.exit_code == 2
    assert not re.search(r"Error|Try|Usage|Invalid|Missing|No such| is not ", result.stderr)


@pytest.mark.parametrize(
    ("environment", "line", "japanese"),
    [
        ({"LANG": "ja_JP.UTF-8"}, "", True),
        ({"LANG": "de_DE.UTF-8"}, "", False),
        ({"FNEXX_LANG": "ja"}, "", True),
        ({"LANG": "ja_JP.UTF-8", "FNEXX_LANG": "en"}, "", False),
        ({"FNEXX_LANG": "ja"}, "--lang en", False),
    ],
)
def test_the_option_beats_the_variable_which_beats_the_system(
    fnexx, monkeypatch, environment, line, japanese
):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert bool(JAPANESE.search(fnexx(f"{line} turns 68"))) == japanese


def test_json_keys_stay_english(fnexx):
    assert fnexx.json("--lang ja turns 68") == {"laps": 68, "turns": 25}


def test_an_unknown_language_lists_those_available(fnexx):
    assert "en, ja" in fnexx.run("--lang fr turns 68").stderr
