import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from fnexx.common import i18n
from fnexx.common.errors import Invalid, NotFound, Refusal
from fnexx.league.rulesets import default_rules, read_rules, rule_note, rules_toml, stored_rules
from fnexx.race.weekend import Weekend
from tests.support.fuzzing import SCALE, damaged
from tests.support.racing import trial_setup

EXAMPLE = Path(__file__).parents[2] / "seasons" / "house-rules.toml"


def read(text, encoding="utf-8"):
    Path("rules.toml").write_bytes(text.encode(encoding))
    return read_rules(Path("rules.toml"))


def test_the_example_changes_only_its_own_keys():
    rules = read_rules(EXAMPLE)
    assert (rules.points.best_results, rules.lapping.enabled) == (11, True)
    assert rules.trouble == default_rules().trouble


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_files_as_notepad_saves_them(encoding):
    rules = read('[trouble.2-2]\r\nname\u3000= "落雷"  # 雷\r\n', encoding)
    assert rules.trouble_row("2-2").name == "落雷"


def test_text_pasted_from_a_web_page():
    assert read("[pits]\nloss\xa0=\xa04").pits.loss == 4


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_an_export_reads_back(language):
    i18n.set_language(language)
    changes = {"points.table": "9,6,4.5", "trouble.5-5.name": 'a "#1" \\', "lapping.enabled": "on"}
    rules = default_rules().with_values(changes)
    assert read(rules_toml(rules)) == rules


def test_an_export_marks_what_was_changed():
    text = rules_toml(default_rules().with_value("start.good_from", "24"))
    assert "is a good start.\ngood_from = 24 # changed from 25\n" in text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[points]\npole = 1\ntable = 9-6-4\n", "line 3, cannot be read: table = 9-6-4"),
        ("[points]\npole = 1\npole = 2", "line 3"),
        ("[points]\ntable = [9, 6", "line 2"),
        ("[pits]\nlos = 5", 'rules.toml: .*"pits.los".*"pits.loss"'),
        ("[pits]\nloss = 1979-05-27", r"pits\.loss cannot be"),
        ("\n", "is empty"),
        ("pits = 5", 'no rule called "pits"'),
    ],
)
def test_a_broken_file_is_explained(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "kind", "field", "action"),
    [
        ("zzz = 1", NotFound, None, "show-rules"),
        ("length.divisors = [2]", Invalid, "length.divisors", "load-rules"),
        ("\n", Invalid, None, "export-rules"),
    ],
)
def test_naming_the_file_keeps_a_refusals_kind_and_remedy(text, kind, field, action):
    with pytest.raises(kind, match=r"rules\.toml") as caught:
        read(text)
    assert (caught.value.field, caught.value.remedy.action) == (field, action)


def test_a_season_older_than_a_key_keeps_its_behaviour():
    mapping = default_rules().with_value("pits.loss", "4").to_mapping()
    del mapping["lapping"]
    rules = stored_rules(mapping)
    assert (rules.pits.loss, rules.lapping.enabled) == (4, False)


def test_every_key_has_a_source_and_a_meaning():
    notes = {key: rule_note(key) for key in default_rules().flat()}
    assert all(note.meaning and note.source in ("author", "house") for note in notes.values())
    assert notes["start.good_from"].source == notes["trouble.2-2.effect"].source == "author"
    assert notes["pits.loss"].source == notes["trouble.3-3.effect"].source == "house"


def test_a_damaged_file_is_refused_or_gives_rules_that_race_to_the_flag():
    luck, outcomes = random.Random(1), set()
    text, setup = re.sub("#.*", "", rules_toml(default_rules())), trial_setup(cars=5, turns=8)
    for seed in range(200 * SCALE):
        try:
            rules = read(damaged(text, luck))
        except Refusal:
            outcomes.add("refused")
            continue
        weekend = Weekend(replace(setup, rules=rules), seed, 1)
        weekend.run_to_flag()
        outcomes.add(weekend.phase)
    assert outcomes == {"refused", "finished"}
