from tests.support.leagues import by


def test_value_reads_its_flags_and_totals_the_terms(fnexx):
    fnexx("season new 2027")
    value = fnexx.json("value chapman --circuit 'Surfers Paradise' --tyre soft")
    assert (value["driver"], value["total"]) == (7, 20)
    wet = fnexx.json("value chapman --circuit surfers --tyre soft --weather heavy-rain")
    assert wet["total"] == 12


def test_turns_needs_no_league(fnexx):
    assert fnexx.json("turns ６８") == {"laps": 68, "turns": 25}
    assert "2000" in fnexx.refuses("turns 2001")
    assert "2000" in fnexx.refuses("turns -3")


def test_add_and_remove_take_a_flag_for_each_field_and_say_what_they_did(small):
    assert "Added team Gold." in small("add teams Gold --chassis Sigmatec --tyre-maker Vacheron")
    assert by(small.json("list teams"), "name")["Gold"]["tyre_maker"] == "Vacheron"
    assert small("remove teams gold") == "Removed team Gold.\n"
    small("add tyres Gripwell --compound wet --grip 1 --life 9")
    assert small("remove tyres Gripwell --compound wet") == "Removed tyre Gripwell wet.\n"


def test_set_reports_old_and_new(small):
    printed = small("set driver ann --medium ８ --street ▲1 --high 6")
    assert printed.splitlines() == ["Changed driver Ann:", "  Medium: 6 → 8", "  Street: 0 → -1"]
    assert "Nothing to change" in small("set drivers Ann --high 6")
    small("set tyres Yokosuka --compound soft --life 5")
    assert small.json("list tyres")[0]["life"] == 5


def test_set_tells_what_follows_from_a_change(small):
    small("race")
    assert "applies from round 2" in small("set drivers Ann --number 7 --medium 9")
    assert "Ann has the same number" in small("set drivers Bob --number 7")
    assert "rescored" in small("set calendar 1 --points-factor 0.5")
    assert small.json("results 1")[0]["points"] == 12.5
    emptied = small("set teams Red --engine ''")
    assert "lacks: engine.\n  fnexx set teams Red --engine NAME" in emptied


def test_a_name_that_leads_to_no_one_record_gets_a_suggestion(small):
    assert 'Did you mean "Ann"' in small.refuses("set drivers Anm --high 5")
    assert "more than one circuit" in small.refuses("set circuits Mon --laps 70")


def test_the_calendar_lists_a_round_as_it_was_run(small):
    small("race")
    small("set circuits Surfers --laps 30")
    facts = ("circuit", "length_km", "laps", "turns", "street")
    assert [[row[fact] for fact in facts] for row in small.json("list calendar")[:2]] == [
        ["Surfers Paradise", 4.47, 68, 25, True],
        ["Paul Ricard", 5.8, 54, 23, False],
    ]


def test_the_log_tells_a_race_under_a_drivers_present_name(small):
    small("race")
    log = small("log 1 --driver Ann")
    small("set drivers Ann --name Anneliese")
    assert small("log 1 --driver Anneliese") == log.replace("Ann", "Anneliese") != log


def test_merge_says_who_is_left(small):
    assert "Surfers Paradise is now part of Fuji." in small("merge circuits Surfers Fuji")


def test_lang_chooses_the_name_that_is_shown(small):
    small("set drivers Ann --name-ja アン")
    assert "アン" in small("--lang ja standings")
    assert "アン" not in small("standings")
    assert "Japanese name: アン → -" in small("set drivers Ann --name 山田太郎")
