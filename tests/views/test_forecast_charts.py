import pytest

from fnexx.league.forecasts import simulate
from fnexx.league.rulesets import default_rules
from fnexx.league.simulations import Runs
from fnexx.views.forecast_charts import balance_chart, odds_chart, strategy_chart
from tests.support.operations import id_of


def drawn(league, question, *arguments, runs=20):
    with league.reading() as season:
        study, chart = question(season, *arguments)
    return chart(simulate(study, Runs(runs, 1, 1)))


@pytest.mark.parametrize("race", [False, True])
def test_each_driver_has_a_bar_in_the_teams_colour_on_the_axis_that_is_shown(league, race):
    chart = drawn(league, odds_chart, "drivers", race)
    top = float(chart.ticks[-1].rstrip("%")) / 100
    assert sum(line.bar.value for line in chart.lines) * top == pytest.approx(1)
    for line in chart.lines:
        assert line.who.name == line.label
        assert line.who.livery.key == f"livery{id_of(league, 'teams', line.aside)}"
        assert 0 <= line.bar.low <= line.bar.value <= line.bar.high <= 1
    assert chart.lines[0].figures[0] == f"{chart.lines[0].bar.value * top:.1%}"


def test_teams_have_their_own_bars(league):
    chart = drawn(league, odds_chart, "teams", False)
    assert {line.who.name for line in chart.lines} == {"Red", "Blue", "Green"}


def test_each_plans_stints_cover_the_race(league):
    chart = drawn(league, strategy_chart, id_of(league, "drivers", "Ann"), runs=3)
    assert len({sum(stint.turns for stint in line.stints) for line in chart.lines}) == 1
    assert all(len(line.stints) == line.label.count("→") + 1 for line in chart.lines)


def test_two_rulesets_stand_side_by_side_with_the_causes_last(league):
    calm = default_rules().with_value("checks.trouble_double", 0)
    retirements, *_others, last = drawn(league, balance_chart, calm, runs=60)
    (before, _words), (after, _words) = retirements.sides
    assert before.value > after.value
    assert retirements.exceeds_noise
    assert last.is_a_cause
    assert len(drawn(league, balance_chart, None, runs=2)[0].sides) == 1
