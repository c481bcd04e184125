import pytest

from fnexx.common.errors import Refusal
from fnexx.league.rulesets import default_rules
from fnexx.views.rules import rules_table


def test_a_changed_value_is_no_longer_the_authors():
    rows = rules_table(default_rules().with_value("start.good_from", "24"), "start").rows
    assert [(row["key"], row["value"], row["source"]) for row in rows[:2]] == [
        ("start.good_from", 24, "changed"),
        ("start.good_squares", 1, "author"),
    ]


def test_values_are_shown_as_they_are_typed():
    assert "25,18,15,12,10,8,6,4,2,1" in rules_table(default_rules(), "table").render("table")


def test_a_prefix_that_matches_nothing_is_refused():
    with pytest.raises(Refusal, match=r"points\.table"):
        rules_table(default_rules(), "points.tabel")
