import pytest

from fnexx.common import parallel
from fnexx.games import in_play
from fnexx.games.game import Standing
from fnexx.games.match import Match, Played


def result(winner, uses):
    return Standing(10 * winner, winner, {}, {"sale": uses})


def test_the_sums_follow_the_rotation_and_split_a_shared_win():
    match = Match(("strong", "random"))
    match.add(Played(0, 4.0, [result(True, 2), result(False, 0)]))
    match.add(Played(1, 6.0, [result(False, 1), result(True, 0)]))
    match.add(Played(0, 5.0, [result(True, 1), result(True, 1)]))
    match.add(Played(1, 9.0, [result(False, 0), result(True, 0)]))
    assert [row["win_share"] for row in match.player_rows()] == [3.5 / 4, 0.5 / 4]
    assert [row["advantage"] for row in match.seat_rows()] == [-0.125, 0.125]
    assert match.length_rows() == [
        {"games": 4, "mean_rounds": 6, "low": 2.56, "high": 9.44, "shortest": 4, "longest": 9}
    ]
    assert match.feature_rows() == [
        {
            "feature": "sale",
            "in_wins": 0.6,
            "in_losses": 0.3333,
            "mean_in_wins": 0.8,
            "mean_in_losses": 0.3333,
        }
    ]


def test_a_match_has_a_row_for_each_entry_and_greedy_wins_from_any_seat(fnexx):
    rows = fnexx.json("games area-race --seats random,Greedy,random --games 60 --seed 1")
    assert [row["player"] for row in rows] == ["random", "greedy", "random"]
    assert sum(row["win_share"] for row in rows) == pytest.approx(1)
    assert 0.5 < rows[1]["low"] < rows[1]["win_share"] < rows[1]["high"]


def test_the_numbers_do_not_depend_on_the_jobs(fnexx, monkeypatch):
    monkeypatch.setattr(parallel, "_POOL_SECONDS", 0.0)
    line = "games traders --seats greedy,random,random --games 22 --seed 3 --jobs"
    shown = fnexx(line, 1)
    assert shown == fnexx(line, 2)
    assert all(word in shown for word in ("95% interval", "Advantage", "Mean rounds", "Amber"))


def test_an_override_shows_in_the_match(fnexx, tmp_path):
    (tmp_path / "dear.toml").write_text("[costs]\nmoney1 = 999\n", encoding="utf-8")
    line = "games tycoon --seats greedy,greedy --games 4 --seed 1 --report features"
    usual, dear = (
        {row["feature"]: row["in_wins"] for row in fnexx.json(line + rules)}
        for rules in ("", " --rules dear.toml")
    )
    assert (usual["money1"], dear["money1"]) == (1, 0)


def test_bad_matches(fnexx, monkeypatch):
    assert "between bots" in fnexx.refuses("games tycoon --seats human,greedy --games 5")
    assert "1,000,000" in fnexx.refuses("games tycoon --games 1000001")
    assert "from 1 to" in fnexx.refuses("games tycoon --games 0")
    monkeypatch.setattr(in_play, "MOST_MOVES", 3)
    assert "after 3 moves" in fnexx.refuses("games tycoon --seats random,random --games 1")
