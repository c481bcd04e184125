import pytest

from fnexx.common import i18n
from fnexx.league import rule_words
from fnexx.league.presets import find_preset
from fnexx.league.rule_drafts import drafted
from fnexx.league.rulesets import default_rules
from fnexx.race.ruleset import settings
from fnexx.views import rule_sheet


def sheet(rules):
    rows = (row for section in rule_sheet.sections(rules) for row in section.rows.values())
    return {setting.key: setting for row in rows for setting in row}


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_setting_is_on_the_sheet_and_reads_back_as_it_was(language):
    i18n.set_language(language)
    rules = default_rules().with_values(
        {"trouble.1-2.name": "鹿", "length.divisors": "1.5,2,3,4,5"}
    )
    shown = sheet(rules)
    assert list(shown) == list(settings())
    assert len({it.title for it in shown.values()}) == len(shown)
    assert all(it.value in it.options for it in shown.values() if it.control == "menu")
    typed = rule_sheet.as_meant({key: it.value for key, it in shown.items()})
    assert drafted(default_rules(), typed) == rules


def test_each_kind_of_value_has_a_fitting_control():
    shown = sheet(default_rules())
    keys = "lapping.enabled", "pits.loss", "pits.quick_from", "points.table"
    assert [shown[key].control for key in keys] == ["switch", "number", "menu", "text"]
    assert shown["trouble.1-2.safety_car"].options["4"] == "1D of 4+"


def test_a_meaning_names_the_options_as_the_menu_does():
    i18n.set_language("ja")
    meaning = sheet(default_rules())["qualifying.format"].meaning
    assert meaning == "「2回アタック」または「ノックアウト方式」。"


def test_a_setting_without_a_title_goes_by_its_meaning(monkeypatch):
    monkeypatch.delitem(rule_words._TITLES, "pits.loss")
    assert sheet(default_rules())["pits.loss"].title == "Squares lost in a pit stop"
    assert rule_words.heading("night_races") == "Night races"


def test_a_preset_is_offered_as_what_it_would_change():
    rules = default_rules().with_value("points.pole", 1)
    _original, variant = rule_sheet.preset_offers(rules)
    assert ("challenge.leader_rolls", "The leader rolls", "off", "on") in variant.changes
    assert drafted(rules, variant.typed) == find_preset("grand-prix").rules
    assert drafted(rules, rule_sheet.points_offers()["25-18-15"]) == default_rules()
