"""The roster workbook's rules are in its reader's words, and come back in any language's."""

import re

import openpyxl
import pytest

from fnexx.common import i18n
from tests.support.spreadsheets import imported, refused


@pytest.fixture
def workbook(fnexx):
    fnexx("season new sample --seed 1")
    fnexx("--lang ja export roster -o roster.xlsx")
    return openpyxl.load_workbook("roster.xlsx")


def test_the_japanese_trouble_sheet_has_no_english_and_takes_every_spelling(fnexx, workbook):
    trouble, rules = workbook.worksheets[-2:]
    lists = [check.formula1 for check in trouble.data_validations.dataValidation]
    assert not re.findall(r"\b[a-z]{2,}", str([*trouble.values, *lists]))
    assert not re.findall(r"true|false|attempts", str([cell.value for cell in rules["B"]]))

    for row, effect in enumerate(
        ("リタイヤ", "ﾘﾀｲｱ", "Retire", "タイヤ消耗", "tyre-wear"), start=4
    ):
        trouble[f"C{row}"] = effect
    trouble["B4"], trouble["E4"], trouble["F4"] = "スピン", "なし", "必ず"
    next(row for row in rules if row[0].value == "qualifying.format")[1].value = "ノックアウト方式"
    workbook.save("roster.xlsx")
    assert {key: new for key, (_old, new) in imported("roster.xlsx").rules.items()} == {
        "qualifying.format": "knockout",
        "trouble.1-3.name": "spin",
        "trouble.1-3.effect": "retire",
        "trouble.1-3.penalty": "never",
        "trouble.1-3.safety_car": "always",
        "trouble.1-4.effect": "retire",
        "trouble.1-5.effect": "retire",
        "trouble.1-6.effect": "tyre-wear",
        "trouble.2-2.effect": "tyre-wear",
    }
    fnexx("rules set trouble.1-3.effect 後退")
    assert fnexx.json("rules show trouble.1-3.effect")[0]["value"] == "drop"


def test_a_japanese_import_names_effects_and_compounds_in_japanese(fnexx, workbook):
    workbook["タイヤ"]["C2"] = 9
    workbook.save("roster.xlsx")
    assert re.search(r"~ \S+ ソフト \(", fnexx("--lang ja import roster.xlsx --dry-run"))
    workbook["トラブル"]["C2"] = "爆発"
    workbook.save("roster.xlsx")
    with i18n.speaking("ja"):
        assert "なし、リタイヤ、多重クラッシュ" in refused("roster.xlsx").problems[0].cause
