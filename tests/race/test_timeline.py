import pytest

from fnexx.race.timeline import Stint, Timeline
from fnexx.race.weekend import Weekend
from tests.support.racing import trial_setup


def finished(seed):
    weekend = Weekend(trial_setup(rain=2), seed, 1)
    weekend.run_to_flag()
    return weekend


@pytest.mark.parametrize("seed", range(8))
def test_the_timeline_agrees_with_the_engine(seed):
    weekend = finished(seed)
    timeline = Timeline(weekend.events)
    assert timeline.is_finished
    assert timeline.order() == [finish.car for finish in weekend.classification]
    for finish in weekend.classification:
        car, stints = weekend.state.cars[finish.car], timeline.stints[finish.car]
        positions = timeline.positions(finish.car)
        assert positions[0] == finish.grid
        assert len(positions) == (finish.retired_on or 26)
        assert finish.position in (None, positions[-1])
        assert sum(stint.turns for stint in stints) == (finish.retired_on or 25)
        assert len(stints) == car.stops + 1
        assert stints[-1] == Stint(car.compound, car.fitted_on, finish.retired_on or 25)


def test_a_turn_left_half_way_is_not_part_of_it():
    events = finished(1).events
    cut = next(n for n, event in enumerate(events) if event.turn == 5) + 3
    timeline = Timeline(events[:cut])
    assert (timeline.turns, timeline.is_finished, timeline.events[-1].turn) == (4, False, 4)
    assert max(stint.last for stints in timeline.stints.values() for stint in stints) == 4


def test_there_is_no_board_until_qualifying_is_over():
    timeline = Timeline(finished(1).events[:10])
    assert (timeline.boards, timeline.turns, timeline.stints) == ([], 0, {})
