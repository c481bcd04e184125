"""What the terminal adds to a winter."""

from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.support.leagues import by
from tests.support.winter import finished_league


@pytest.fixture(autouse=True)
def league(built):
    return built(finished_league)


def played(fnexx, *lines, options="2028 --seed 1"):
    return fnexx(f"offseason {options} --play", input="\n".join(lines) + "\n")


def test_json_has_a_row_for_each_roll_and_can_be_shown_again(fnexx):
    rows = fnexx.json("offseason 2028 --seed 1 --skip suppliers")
    first, second = rows[0]["dice"]
    text = f"placed 1: [{first}+{second}] + 8 (prize), a budget of {first + second + 8}"
    assert (rows[0]["step"], rows[0]["subject"], rows[0]["text"]) == ("money", "Red", text)
    assert (
        len({row["step"] for row in rows} - {"suppliers"}) == len({it["step"] for it in rows}) == 7
    )
    assert fnexx.json("offseason --show") == rows


def test_it_ends_with_the_news_and_the_entry_list(fnexx):
    assert "fnexx offseason NAME" in fnexx("status")
    shown = fnexx("offseason 2028 --seed 1")
    for words in ("Ann retires at 42.", "Ann enters the hall of fame.", "Entry list for 2028"):
        assert words in shown
    assert [row["driver"] for row in fnexx.json("records hall-of-fame")] == ["Ann"]
    assert [row["age"] for row in fnexx.json("records career Bob")] == [25, 26]
    fnexx("export records -o records.xlsx")
    assert "Ann" in [cell.value for cell in load_workbook("records.xlsx")["Hall of fame"]["A"]]
    assert "Annが42歳で引退" in fnexx("--lang ja offseason --show")


def test_typed_dice_are_saved_resumed_corrected_and_overruled(fnexx):
    shown = played(fnexx, "1", "66 11 22 33", "66 11", "quit", options="2028 --dice all")
    assert "2 dice" in shown and "more dice than are asked for" in shown
    assert "under way" in fnexx("status")
    played(fnexx, "３３", "undo", "44", "correct 1 12", "overrule 2 20", options="")
    assert [row["text"] for row in fnexx.json("offseason")[:3]] == [
        "placed 1: [1+2] + 8 (prize), a budget of 11",
        "placed 2: overruled, a budget of 20",
        "placed 3: [4+4] + 7 (prize), a budget of 15",
    ]


def test_a_manager_signs_a_driver_by_name_and_renames_a_rookie(fnexx):
    Path("rookies.csv").write_text("Gus\n")
    options = "2028 --seed 1 --manage red --skip suppliers --rookies rookies.csv"
    shown = played(fnexx, *[""] * 5, "nobody", "gus", "finish", options=options)
    assert "Give one of these" in shown and "signs Gus" in shown
    line = next(it for it in shown.splitlines() if "Gus · talent" in it).split()[0]
    assert "2028 is now the current" in played(fnexx, f"改名 {line} Ivy、アイビー", "", options="")
    ivy = by(fnexx.json("list drivers"), "name")["Ivy"]
    assert (ivy["team"], ivy["name_ja"]) == ("Red", "アイビー")


def test_the_other_commands_of_a_winter_by_hand(fnexx):
    shown = played(fnexx, "help", "omit", "board", "manage all", "dice all", "", "log", "what")
    for words in (
        "overrule 12",
        "Entry list for 2028",
        "? Red · chassis from",
        "neither an answer",
    ):
        assert words in shown
    fnexx("offseason --abandon")
    assert fnexx.run("offseason").exit_code == 2
    fnexx("undo")
    assert "money" not in {row["step"] for row in fnexx.json("offseason")}


@pytest.mark.parametrize("line", ["2028 --manage Red", "2028 --show", "2028 --skip testing"])
def test_options_that_do_not_go_together(fnexx, line):
    assert fnexx.run(f"offseason {line}").exit_code == 2


def test_ages_contracts_and_balances_go_through_a_workbook(fnexx):
    Path("ages.csv").write_text("名前,年齢,契約年数\nBob,31歳,残り2年\n", encoding="utf-8")
    fnexx("import ages.csv")
    fnexx("set teams Red --balance -2")
    drivers, teams = fnexx.json("list drivers"), fnexx.json("list teams")
    assert (by(drivers, "name")["Bob"]["age"], by(drivers, "name")["Bob"]["contract"]) == (31, 2)
    assert "Contract" in fnexx("list drivers") and "Balance" in fnexx("list teams")
    for language in ("en", "ja"):
        fnexx(f"--lang {language} export roster -o {language}.xlsx")
        fnexx(f"--db {language}.db season new 2027 --empty")
        fnexx(f"--db {language}.db import {language}.xlsx")
        assert fnexx.json(f"--db {language}.db list drivers") == drivers
        assert fnexx.json(f"--db {language}.db list teams") == teams


def test_balance_plays_seasons_and_winters_beside_another_ruleset(fnexx):
    line = "balance --seasons 12 --runs 2 --seed 1 --jobs 1"
    found = fnexx.json(f"{line} --rules grand-prix")
    assert len(found["strength_by_season"]) == 12 and found["strength_at_start"] == 15
    assert found["new_drivers"] > 0 and 1 <= found["other"]["longest_title_run"] <= 12
    assert fnexx.json(line) == {key: found[key] for key in found.keys() - {"other"}}
    assert "Longest run of teams' titles" in fnexx(line)
    assert "1 to 200" in fnexx.refuses("balance --seasons 0")
