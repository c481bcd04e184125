import pytest

from fnexx.exporting.report.charts import (
    Mark,
    Span,
    points_chart,
    position_chart,
    race_charts,
    stint_chart,
)
from fnexx.race.events import GridSet, PitStop, Retirement, StartingTyres, TurnEnd
from fnexx.race.outcome import Finish
from fnexx.race.paper import CarFacts, PaperRace, RaceFacts
from fnexx.race.timeline import Timeline
from fnexx.views.cast import Entrant, Livery
from fnexx.views.tyres import tyre_marks
from tests.support.racing import make_setup

ANN, BOB = (Entrant(name, name, name, Livery.of("", "#ff0000")) for name in ("Ann", "Bob"))


def end(turn, *cars, weather="fine", safety_car=False):
    squares = [[car, 9 - place] for place, car in enumerate(cars)]
    return TurnEnd(turn, None, squares, weather, safety_car, [])


# Bob leads once Ann stops on turn 2, and retires on turn 3, in the rain.
RACE = Timeline(
    [
        GridSet(0, None, [[0, 2], [1, 1]], [20, 19], []),
        *(StartingTyres(1, car, "soft", 0, 15) for car in (0, 1)),
        end(1, 0, 1),
        PitStop(2, 0, [3], 0, False, 8, 1, "wet", 0, 15),
        end(2, 1, 0, weather="heavy"),
        Retirement(3, 1, "spin", 1),
        end(3, 0, weather="heavy"),
        end(4, 0, weather="heavy", safety_car=True),
    ]
)


def test_positions():
    chart = position_chart(RACE, [ANN, BOB], 4, RACE.boards[-1].places)
    ann, bob = chart.series
    assert (ann.who, ann.rank, bob.rank) == (ANN, "1", "")
    assert ann.points == [(0, 25), (25, 25), (50, 75), (75, 25), (100, 25)]
    assert (ann.marks, bob.marks) == ([Mark("stop", 50, 75)], [Mark("out", 62.5, 25)])
    assert chart.bands == [Span("heavy", 50, 50), Span("safety-car", 75, 25)]
    assert list(chart.legend.values()) == ["pit stop", "retirement", "safety car", "heavy rain"]


def test_stints_fill_only_the_turns_run_so_far():
    ann, bob = stint_chart(
        RACE, [ANN, BOB], 10, tyre_marks(make_setup([0]).entries), RACE.boards[-1].places
    ).series
    assert ann.bars == [Span("soft", 0, 10, "S 1"), Span("wet", 10, 30, "W 3")]
    assert bob.bars == [Span("soft", 0, 30, "S 3")]


def paper_charts(anns):
    """Over four turns Ann wins from second on the grid, and Bob retires on turn 3."""
    result = [
        Finish(0, 1, "finished", 2, False, 0, None, None),
        Finish(1, None, "retired", 1, False, 0, 3, "spin"),
    ]
    race = PaperRace(RaceFacts(distance=4), [anns, CarFacts()], result, {})
    return race_charts(
        race.timeline,
        [ANN, BOB],
        4,
        {},
        race.timeline.boards[-1].places if race.timeline.boards else {},
    )


def test_a_line_from_paper_is_solid_only_where_it_was_written_down():
    charts = paper_charts(CarFacts(positions={1: 2, 2: 1}))
    ann, bob = charts.pop("positions").series
    assert ann.runs == [[(0, 75), (25, 75), (50, 25)], [(100, 25)]]
    assert (bob.runs, bob.marks) == ([[(0, 25)], [(62.5, 25)]], [Mark("out", 62.5, 25)])
    assert charts == {}


def test_stops_alone_make_a_chart_of_the_cars_that_have_them():
    charts = paper_charts(CarFacts(stops=[2]))
    (ann,) = charts.pop("tyres").series
    assert ann.bars == [Span("unknown", 0, 25, "? 1"), Span("unknown", 25, 75, "? 3")]
    assert charts == {}


def test_the_points_race_has_room_for_a_total_below_zero():
    chart = points_chart("", [2, 5], [(ANN, 1, [9, 15]), (BOB, 2, [0, -10])])
    heights = {tick.label: tick.at for tick in chart.y_ticks}
    ends = [series.points[-1][1] for series in chart.series]
    assert ends == pytest.approx([heights["15"], heights["-10"]])
    assert 0 < ends[0] < heights["0"] < ends[1] < 100
    assert [tick.label for tick in chart.x_ticks] == ["2", "5"]


def test_there_is_no_points_race_until_someone_scores():
    assert points_chart("", [1], [(ANN, 1, [0])]) is None
