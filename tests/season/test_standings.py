from fnexx.race.ruleset.keys import Points
from fnexx.season.results import Placing, RoundResult, Sanction, after_sanctions
from fnexx.season.standings import Ledger, points_for, standings

SYSTEM = Points(table=(9, 6, 4), best_results=0, pole=0, fastest_lap=0)


def season(*orders):
    """Each order lists drivers from first to last. Drivers 1 and 2 share team 1, and so on."""
    return [
        RoundResult(
            number,
            [Placing(d, (d + 1) // 2, place, "finished") for place, d in enumerate(order, 1)],
        )
        for number, order in enumerate(orders, 1)
    ]


def table(rounds, system=SYSTEM, championship="drivers", entrants=()):
    return [(r.position, r.id, r.points) for r in standings(championship, rounds, system, entrants)]


def test_count_back_goes_through_places_that_score_nothing():
    rounds = season([1, 2, 3, 4, 5, 6], [2, 1, 3, 6, 5, 4], [3, 5, 6, 2, 1, 4])
    assert table(rounds)[1:3] == [(2, 2, 15), (3, 1, 15)]


def test_one_win_beats_any_number_of_seconds_on_equal_points():
    system = SYSTEM._replace(table=(12, 6))
    assert table(season([3, 1, 2], [2, 1, 3], [4]), system)[2:] == [(3, 4, 12), (4, 1, 12)]


def test_what_is_still_tied_shares_a_position():
    assert table(season([1, 2, 3], [2, 1, 3]), entrants=[8, 9]) == [
        (1, 1, 15),
        (1, 2, 15),
        (3, 3, 8),
        (4, 8, 0),
        (4, 9, 0),
    ]


def test_only_drivers_drop_scores():
    rounds, system = season([1, 3], [1, 3], [3, 1]), SYSTEM._replace(best_results=2)
    assert table(rounds, system) == [(1, 1, 18), (2, 3, 15)]
    assert standings("drivers", rounds, system)[0].dropped == {3}
    assert table(rounds, system, "teams") == [(1, 1, 24), (2, 2, 21)]


def test_bonuses():
    system = SYSTEM._replace(pole=2, fastest_lap=1)
    third = Placing(1, 1, 3, "finished", grid=1, fastest_lap=True)
    assert points_for(third, system) == 7
    assert points_for(third, system, 0.5) == 3.5
    assert points_for(third._replace(position=4), system) == 2
    assert points_for(third._replace(position=None, status="retired"), system) == 2
    assert points_for(third._replace(position=None, status="dsq"), system) == 0
    assert points_for(third._replace(status="retired", grid=2), system) == 5


def test_a_deduction_is_never_dropped_and_may_go_below_zero():
    (result,) = season([1, 2])
    fined = RoundResult(1, result.placings, 1, [Sanction("deduct", 1, None, 10, "")])
    assert table([fined], SYSTEM._replace(best_results=1)) == [(1, 2, 6), (2, 1, -1)]
    assert table([fined], championship="teams") == [(1, 1, 15)]


def test_rulings_close_up_the_order():
    (result,) = season([1, 2, 3, 4])
    lines = [*result.placings, Placing(5, 3, None, "retired"), Placing(6, 3, None, "dnq")]

    def ruled(action, driver, amount=0):
        after = after_sanctions(lines, [Sanction(action, driver, None, amount, "")])
        return [(line.driver_id, line.position) for line in after]

    assert ruled("demote", 1, 2)[:4] == [(2, 1), (3, 2), (1, 3), (4, 4)]
    assert ruled("demote", 3, 9)[:5] == [(1, 1), (2, 2), (4, 3), (3, 4), (5, None)]
    assert ruled("disqualify", 2) == [(1, 1), (3, 2), (4, 3), (5, None), (2, None), (6, None)]


def test_a_ledger_gives_the_table_that_the_rounds_so_far_would():
    rounds = season([1, 2, 3], [3, 1], [5, 2, 1, 3], [2, 3, 4])
    rulings = [Sanction("deduct", 1, None, 2, ""), Sanction("award", None, 4, 1, "")]
    rounds[2] = RoundResult(3, rounds[2].placings, 0.5, rulings)
    rounds.insert(1, RoundResult(2, [Placing(1, 3, 1, "finished")], sprint=True))
    system = SYSTEM._replace(best_results=2, sprint=(3,))
    for championship in ("drivers", "teams"):
        ledger = Ledger(championship, rounds, system)
        for after in (4, 0, 2, 1, 3):
            so_far = [result for result in rounds if result.round <= after]
            assert ledger.table(after) == standings(championship, so_far, system)
