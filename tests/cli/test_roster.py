import pytest

from tests.support.leagues import LEAGUE, by


def test_the_authors_example_comes_to_twenty(fnexx):
    fnexx("season new 2027")
    value = fnexx.json("value chapman --circuit 'Surfers Paradise' --tyre soft")
    terms = [value[term] for term in ("driver", "street", "chassis", "engine", "tyre", "total")]
    assert terms == [7, 1, 4, 5, 3, 20]
    wet = fnexx.json("value chapman --circuit surfers --tyre soft --weather heavy-rain")
    assert (wet["weather"], wet["mismatch"]) == (-2, -6)


def test_the_sample_league_has_every_kind_of_circuit(fnexx):
    fnexx("season new 2027")
    calendar = fnexx.json("list calendar")
    assert [len(fnexx.json(f"list {kind}")) for kind in ("teams", "drivers")] == [13, 26]
    assert {row["speed"] for row in calendar} == {"high", "medium", "low"}
    facts = [(r["circuit"], r["length_km"], r["laps"], r["turns"], r["street"]) for r in calendar]
    assert facts[0] == ("Surfers Paradise", 4.47, 68, 25, True)
    assert facts[6] == ("Paul Ricard", 5.8, 54, 23, False)


def test_turns_needs_no_league(fnexx):
    assert fnexx.json("turns ６８") == {"laps": 68, "turns": 25}
    assert "2000" in fnexx.refuses("turns 2001")
    assert "2000" in fnexx.refuses("turns -3")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("set drivers Anm --high 5", 'Did you mean "Ann"'),
        ("set drivers Ann --high 100", "-99 to 99"),
        ("set drivers Ann --high fast", "whole number"),
        ("set drivers Ann --team Purple", 'no team called "Purple"'),
        ("set drivers Ann --name ＢＯＢ", "already a driver"),
        ("set drivers Ann --name ''", "cannot be empty"),
        ("set circuits Mon --laps 70", "more than one circuit"),
        (f"add drivers {'x' * 201}", "200"),
        ("add tyres Yokosuka --compound soft --grip 1 --life 1", "already exists"),
        ("set tyres Yokosuka --life 11", "--compound"),
        ("remove teams Red", "Ann, Bob"),
        ("remove engines DMW", "Red, Blue, Green"),
        ("remove tyres Yokosuka --compound wet", "Red, Green"),
        ("remove circuits Ricard", "round 2"),
        ("remove drivers Ann", "--role reserve"),
        ("remove calendar 1", "fnexx undo"),
        ("set calendar 1 --circuit Fuji", "been run at Surfers Paradise"),
        ("set calendar 3 --round 1", "renumber round 1"),
        ("add calendar Fuji --round 1", "renumber round 1"),
        ("add calendar Fuji --round 9", "1 to 4"),
        ("merge drivers Ann Bob", "raced each other"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_changes_nothing(small, line, cause):
    small("race")
    before = LEAGUE.read_bytes()
    assert cause in small.refuses(line)
    assert LEAGUE.read_bytes() == before


def test_a_team_without_an_engine_cannot_race(small):
    assert "lacks: engine" in small("set teams Red --engine ''")
    assert "fnexx set teams Red --engine NAME" in small.refuses("race")


def test_set_reports_old_and_new_and_reads_values_as_typed(small):
    printed = small("set driver ann --medium ８ --street ▲1 --high 6")
    assert printed.splitlines() == ["Changed driver Ann:", "  Medium: 6 → 8", "  Street: 0 → -1"]
    small("set tyres Yokosuka --compound soft --life 5")
    assert small.json("list tyres")[0]["life"] == 5


def test_renaming_a_tyre_maker_shows_in_its_teams(small):
    small("set tyres Yokosuka --name Yokohama")
    assert by(small.json("list teams"), "name")["Red"]["tyre_maker"] == "Yokohama"


def test_rounds_are_added_moved_and_dropped(small):
    def circuits():
        return [(row["round"], row["circuit"][:4]) for row in small.json("list calendar")]

    small("race")
    small("add calendar Suzuka --round 2")
    assert circuits() == [(1, "Surf"), (2, "Suzu"), (3, "Paul"), (4, "Mona")]
    small("set calendar Monaco --round 2")
    assert circuits() == [(1, "Surf"), (2, "Mona"), (3, "Suzu"), (4, "Paul")]
    small("remove calendar 2")
    small("set calendar 3 --circuit Fuji")
    assert circuits() == [(1, "Surf"), (2, "Suzu"), (3, "Fuji")]


def test_an_edit_never_rewrites_a_result_but_a_rename_shows(small):
    small("race")
    log, calendar = small("log 1"), small.json("list calendar")[0]
    small("set drivers Ann --team Blue --medium 1")
    small("set circuits Surfers --laps 30")
    assert (small("log 1"), small.json("list calendar")[0]) == (log, calendar)
    small("set drivers Ann --name Anneliese")
    assert small("log 1") == log.replace("Ann", "Anneliese")


def test_points_stay_with_the_team_and_a_returning_driver_is_shown_there(small):
    small("race")
    small("set drivers Ann --team Blue")
    small("set drivers Bob --role reserve")
    small("add drivers Gus --team Red --high 9 --medium 9 --low 9")
    small("race")
    small("set drivers Ann --team Red")
    small("set drivers Gus --role reserve")
    small("race")
    lines = [line for number in (1, 2, 3) for line in small.json(f"results {number}")]
    for row in small.json("standings teams"):
        assert row["points"] == sum(line["points"] for line in lines if line["team"] == row["team"])
    drivers = by(small.json("standings"), "driver")
    assert [line["team"] for line in lines if line["driver"] == "Ann"] == ["Red", "Blue", "Red"]
    assert (drivers["Ann"]["team"], len(drivers)) == ("Red", 7)


def test_merge_joins_two_spellings_within_and_across_seasons(small):
    small("race")
    small("set drivers Ann --role reserve")
    small("add drivers Anne --team Red --high 6 --medium 6 --low 6")
    small("season run")
    small("season new 2028 --from 2027")
    small("remove drivers Ann")
    small("race")
    before = by(small.json("--season 2027 standings"), "driver")
    small("merge drivers Ann Anne")
    after = by(small.json("--season 2027 standings"), "driver")
    assert "Ann" not in after
    assert after["Anne"]["points"] == before["Ann"]["points"] + before["Anne"]["points"]
    assert by(small.json("records"), "driver")["Anne"]["starts"] == 4
    assert "Anne" in small("--season 2027 log 1 --driver Anne")
    assert "is sound" in small("verify")


def test_merging_circuits_repoints_the_calendar(small):
    small("race")
    small("merge circuits Surfers Fuji")
    assert small.json("list calendar")[0]["circuit"] == "Fuji"
    assert "is sound" in small("verify")


def test_a_name_in_either_language_is_matched_and_shown(small):
    small("set drivers Ann --name-ja アン")
    small("set drivers ｱﾝ --number 7")
    assert by(small.json("list drivers"), "name")["Ann"]["number"] == 7
    assert "アン" in small("--lang ja standings")
    assert "アン" not in small("standings")


def test_a_rename_shows_in_japanese_too(small):
    small("set drivers Ann --name-ja アン")
    small("set drivers Ann --name ANN")
    assert "アン" in small("--lang ja standings")
    assert "Japanese name: アン → -" in small("set drivers Ann --name 山田太郎")
    assert "山田太郎" in small("--lang ja standings")


def test_a_number_that_is_taken_is_pointed_out(small):
    assert "same number" not in small("set drivers Ann --number 7")
    assert "Ann has the same number" in small("set drivers Bob --number 7")
