from pathlib import Path

import pytest

from fnexx.common.errors import NotFound
from fnexx.league.presets import named_rules, presets
from fnexx.league.rulesets import default_rules


def test_the_default_comes_first_and_grand_prix_changes_two_keys():
    original, grand_prix = presets()
    assert original.rules == default_rules()
    assert original.rules.changes_to(grand_prix.rules) == {
        "challenge.leader_rolls": (False, True),
        "automatic.style": ("bold", "measured"),
    }


def test_a_file_of_the_same_name_wins(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert named_rules("Grand Prix").challenge.leader_rolls
    Path("grand-prix").write_text("[pits]\nloss = 4", encoding="utf-8")
    assert named_rules("grand-prix") == default_rules().with_value("pits.loss", 4)


def test_an_unknown_name_is_refused_with_the_presets():
    with pytest.raises(NotFound, match="original, grand-prix"):
        named_rules("rally")
