import pytest

from fnexx.common import i18n
from fnexx.common.errors import NotAllowed
from fnexx.league.roster import blocks, edits
from fnexx.league.roster.blocks import BlockRefused, Line
from fnexx.league.roster.edits import Key
from fnexx.league.roster.fields import CALENDAR, CIRCUITS, DRIVERS, ROSTER_KINDS, TYRES
from fnexx.views.roster import value_words
from fnexx.views.roster_grid import grid, read_key
from tests.support.leagues import contents, refused, sample_league
from tests.support.operations import adjust, change, enter_results, id_of


def driver(league, name):
    return Key(id_of(league, "drivers", name))


def column(league, kind, field):
    with league.reading() as season:
        return [row["cells"][field] for row in grid(season, kind)["rows"]]


def test_a_block_changes_and_adds_in_one_step(league):
    before = contents()
    lines = [
        Line(driver(league, "Ann"), {"high": "８", "team": "BLUE"}),
        Line(None, {"name": "Gus", "team": "未定", "high": "3"}),
        Line(None, {"name": "", "team": " "}),
    ]
    receipt, new_keys = blocks.write(league, DRIVERS, lines)
    assert new_keys == {1: driver(league, "Gus")}
    assert column(league, DRIVERS, "high") == ["8", *"66666", "3"]
    assert receipt.uneven_teams == {"Red": 1, "Blue": 3}
    assert league.undo().describe() == "changing 2 rows of Drivers (season 2027)"
    assert contents()["driver"] == before["driver"]


def test_every_bad_cell_is_told_and_nothing_is_saved(league):
    lines = [
        Line(driver(league, "Ann"), {"high": "9"}),
        Line(driver(league, "Bob"), {"high": "fast", "team": "Pink"}),
        Line(driver(league, "Cy"), {"other_name": "Di"}),
        Line(None, {"high": "3"}),
    ]
    with refused(BlockRefused) as caught:
        blocks.write(league, DRIVERS, lines)
    assert [(it.line, it.field, it.is_new_name) for it in caught.value.cells] == [
        (1, "high", False),
        (1, "team", True),
        (2, "other_name", False),
        (3, "name", False),
    ]


def test_the_names_that_a_block_refers_to_can_be_added_with_it(league):
    lines = [Line(None, {"name": name, "team": "Pink"}) for name in ("Gus", "Hal")]
    blocks.write(league, DRIVERS, lines, add_named=True)
    assert column(league, ROSTER_KINDS["teams"], "name") == ["Red", "Blue", "Green", "Pink"]
    assert league.undo().describe().startswith("adding 2 rows to Drivers")
    assert len(column(league, ROSTER_KINDS["teams"], "name")) == 3


def test_part_of_a_name_does_for_one_row_but_not_in_a_table(league):
    blocks.write(league, DRIVERS, [Line(driver(league, "Ann"), {"team": "gre"})])
    lines = [Line(None, {"name": name, "team": name}) for name in ("Lotus Junior", "Lotus", "Gree")]
    with refused(BlockRefused, match='Did you mean "Green"'):
        blocks.write(league, DRIVERS, lines)
    blocks.write(league, DRIVERS, lines, add_named=True)
    teams = column(league, DRIVERS, "team")
    assert (teams[0], teams[6:]) == ("Green", ["Lotus Junior", "Lotus", "Gree"])


def test_rows_that_come_back_in_another_order_keep_their_names(league):
    ann, bob = driver(league, "Ann"), driver(league, "Bob")
    lines = [Line(ann, {"name": "Bob", "high": "1"}), Line(bob, {"name": "Ann", "high": "2"})]
    assert blocks.write(league, DRIVERS, lines).new_keys == {}
    assert column(league, DRIVERS, "name")[:2] == ["Ann", "Bob"]
    assert column(league, DRIVERS, "high")[:2] == ["2", "1"]


def test_a_block_warns_only_of_how_it_ends(league):
    ann, cy = driver(league, "Ann"), driver(league, "Cy")
    change(league, "drivers", "Ann", number=1)
    change(league, "drivers", "Cy", number=2)
    lines = [Line(ann, {"team": "Blue", "number": 2}), Line(cy, {"team": "Red", "number": 1})]
    receipt = blocks.write(league, DRIVERS, lines).receipt
    assert (receipt.uneven_teams, receipt.same_number) == ({}, [])
    assert blocks.write(league, DRIVERS, [Line(ann, {"number": 1})]).receipt.same_number == ["Cy"]
    assert blocks.write(league, DRIVERS, [Line(ann, {"high": "+1"})]).receipt.signed


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_cell_typed_back_changes_nothing_that_is_shown(built, language):
    league = built(sample_league)
    i18n.set_language(language)
    for kind in ROSTER_KINDS.values():
        with league.reading() as season:
            rows = grid(season, kind)["rows"]
        lines = [Line(read_key(row["key"]), row["cells"]) for row in rows]
        receipt, new_keys = blocks.write(league, kind, lines)
        assert new_keys == {}
        assert {edit.field.name for edit in receipt.edits} <= {"country"}  # Japan becomes 日本
        with league.reading() as season:
            assert grid(season, kind)["rows"] == rows


def test_in_japanese_the_name_is_the_japanese_one(league):
    ann = driver(league, "Ann")
    i18n.set_language("ja")
    blocks.write(league, DRIVERS, [Line(ann, {"name": "アン", "other_name": "Ann"})])
    blocks.write(league, DRIVERS, [Line(ann, {"name": "アン・リー"}), Line(None, {"name": "剛"})])
    with refused(BlockRefused):
        blocks.write(league, DRIVERS, [Line(ann, {"name": ""})])
    with league.reading() as season:
        names = [(row.name, row.name_ja) for row in season.drivers.values()]
    assert (names[0], names[-1]) == (("Ann", "アン・リー"), ("剛", None))


def test_a_tyre_is_renamed_with_its_values(league):
    soft = edits.find(league, TYRES, "Yokosuka", "soft")
    grips = sorted(column(league, TYRES, "grip"))
    written = blocks.write(league, TYRES, [Line(soft, {"compound": "Sticky"})])
    assert written.new_keys == {0: Key(soft.id, "Sticky")}
    assert sorted(column(league, TYRES, "grip")) == grips
    for typed in ({"compound": "hard"}, {"compound": ""}, {"maker": ""}):
        with refused(BlockRefused) as caught:
            blocks.write(league, TYRES, [Line(written.new_keys[0], typed)])
        assert [cell.field for cell in caught.value.cells] == list(typed)


def test_rounds_move_one_at_a_time_and_never_once_run(league):
    first, second, third = column(league, CALENDAR, "circuit")
    assert blocks.write(league, CALENDAR, [Line(Key(3), {"round": 2})]).new_keys == {0: Key(2)}
    assert column(league, CALENDAR, "circuit") == [first, third, second]
    with refused(BlockRefused):
        blocks.write(league, CALENDAR, [Line(Key(1), {"round": 2}), Line(Key(2), {"name": "A"})])
    enter_results(league, "Ann Bob")
    with refused(BlockRefused, match="already run"):
        blocks.write(league, CALENDAR, [Line(Key(2), {"round": 1})])
    assert blocks.write(league, CALENDAR, [Line(Key(1), {"points_factor": 2})]).receipt.rescores


def test_several_rows_are_adjusted_or_removed_together_or_not_at_all(league):
    keys = [driver(league, name) for name in ("Ann", "Bob")]
    blocks.adjust(league, DRIVERS, [(key, {"high": "-2"}) for key in keys])
    assert column(league, DRIVERS, "high") == [*"446666"]
    kept = column(league, CALENDAR, "circuit")[1]
    blocks.remove(league, CALENDAR, [Key(1), Key(3)])
    assert column(league, CALENDAR, "circuit") == [kept]
    enter_results(league, "Ann")
    with refused(NotAllowed, "make-reserve"):
        blocks.remove(league, DRIVERS, keys)


def test_undo_names_the_one_value_that_changed_in_either_language(built):
    league = built(sample_league)
    change(league, "drivers", "Chapman", high=7)
    adjust(league, "drivers", "Chapman", high=1)
    step = league.undo()
    assert step.describe() == "John Bull Chapman's High, 7 → 8 (season 2027)"
    i18n.set_language("ja")
    assert "チャップマン の高速 7 → 8" in step.describe()


@pytest.mark.parametrize(
    ("kind", "subject", "more"),
    [(DRIVERS, "Ann", {}), (CIRCUITS, "Monaco", {}), (TYRES, "Yokosuka", {"compound": "soft"})],
)
def test_undo_words_a_choice_as_the_tables_do(league, kind, subject, more):
    i18n.set_language("ja")
    field = next(field for field in kind.fields if field.choices)
    for choice in (*field.choices[1:], field.choices[0]):
        change(league, kind.name, subject, **more, **{field.name: choice})
        assert f"→ {value_words(field, choice)}" in league.undo().describe()
        league.redo()
