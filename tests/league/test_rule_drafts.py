import pytest

from fnexx.common import i18n
from fnexx.common.errors import Invalid
from fnexx.league import rule_changes
from fnexx.league.rule_drafts import drafted
from fnexx.league.rulesets import default_rules
from tests.support.leagues import refused


def faults(typed):
    with pytest.raises(Invalid) as caught:
        drafted(default_rules(), typed)
    return {problem.field: problem.cause for problem in caught.value.problems}


def test_every_bad_value_is_refused_at_its_key_by_its_title():
    found = faults({"points.pole": "pits.loss", "pits.loss": "３", "trouble.1-3.amount": "9D"})
    assert list(found) == ["points.pole", "trouble.1-3.amount"]
    assert found["points.pole"].startswith('“Points for pole” cannot be "pits.loss": expected')


def test_a_clash_is_put_at_the_setting_that_was_changed():
    assert faults({"start.great_from": "20"}) == {
        "start.great_from": "“Total for a good start” (25) must not be more than "
        "“Total for a great start” (20)."
    }


def test_settings_that_only_agree_together_are_applied_together(league):
    with refused(Invalid):
        rule_changes.apply_draft(league, {"length.up_to_laps": "50"})
    both = {"length.up_to_laps": "50", "length.divisors": "2,3"}
    assert rule_changes.apply_draft(league, both).changes.keys() == both.keys()


def test_the_step_of_undo_says_what_changed_in_either_language(league):
    rule_changes.change(league, {"points.pole": "1", "qualifying.format": "knockout"})
    step = league.undo()
    assert step.describe() == (
        "the change of “Points for pole” (0 → 1), "
        "“Qualifying format” (two attempts → knockout) (season 2027)"
    )
    with i18n.speaking("ja"):
        assert "「予選方式」（2回アタック → ノックアウト方式）の変更" in step.describe()


def test_a_step_of_many_changes_names_the_first_few(league):
    rule_changes.change(league, {f"trouble.1-{high}.name": "boom" for high in range(1, 6)})
    assert "“Trouble 1-3: Name” and 2 more rules" in league.undo().describe()
