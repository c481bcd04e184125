"""Planning tyre stints. A plan's score is its tyres' grip summed over the turns, less its stops."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from fnexx.race.rules.driving_value import mismatch
from fnexx.race.rules.length import pit_turns
from fnexx.race.setup import Compound, RaceSetup, Tyre, Weather

# No stop is planned later than this after a set's life, which keeps very long races quick.
_LONGEST_OVERRUN = 40
# The common plans come up first. Keeping every rare one would let long simulations grow.
_PLANS_KEPT_A_TURN = 24


class NextStop(NamedTuple):
    score: int
    stop: int | None
    """The turn of the next stop, or None to run to the flag."""


class Stints:
    """The best plans for one maker's tyres, supposing that the weather holds."""

    def __init__(
        self,
        setup: RaceSetup,
        tyres: Mapping[Compound, Tyre],
        weather: Weather,
        stop_cost: int,
        busy: Container[int] = (),
    ) -> None:
        """No stop is planned for the turns that are `busy`."""
        self.grip = {c: it.grip - mismatch(it, weather, setup.rules) for c, it in tyres.items()}
        self._tyres, self._stop_cost = tyres, stop_cost
        self._end = setup.venue.turns + 1
        self._open = {turn for turn in pit_turns(setup.venue, setup.rules) if turn not in busy}
        self._plans: dict[tuple[int, int, Compound, int, int], NextStop] = {}
        self._qualifying_sets: dict[tuple[int, int], Compound] = {}
        self.new_set: dict[int, tuple[int, Compound]] = {}
        """The best score from each turn on which tyres can be fitted, and the tyres for it."""
        for turn in (*sorted(self._open, reverse=True), 1):
            scores = {c: self.plan(turn, turn + 1, c, 0).score for c in tyres}
            best = max(scores, key=lambda compound: (scores[compound], self.grip[compound]))
            self.new_set[turn] = scores[best], best

    def qualifying_set(self, wear: int, worth: int) -> Compound:
        """The best tyres to qualify and start on, if qualifying counts as `worth` turns."""
        if (wear, worth) not in self._qualifying_sets:
            scores = {c: worth * self.grip[c] + self.plan(1, 2, c, wear).score for c in self.grip}
            self._qualifying_sets[wear, worth] = max(scores, key=scores.__getitem__)
        return self._qualifying_sets[wear, worth]

    def plan(
        self, turn: int, earliest: int, compound: Compound, age: int, damage: int = 0
    ) -> NextStop:
        """The best plan from `turn` with no stop before `earliest`. A stop repairs `damage`."""
        key = turn, earliest, compound, age, damage
        if (plan := self._plans.get(key)) is None:
            plan = self._search(*key)
            if len(self._plans) < _PLANS_KEPT_A_TURN * self._end:
                self._plans[key] = plan
        return plan

    def score(self, turns: int, compound: Compound, age: int, damage: int) -> int:
        """What a set of this age gives over so many turns."""
        _grip, life, fade, _weather = self._tyres[compound]
        score = (self.grip[compound] - damage) * turns
        if age + turns > life:
            score -= fade * (_triangle(age + turns - life) - _triangle(age - life))
        return score

    def stop_turns(self, turn: int, earliest: int, compound: Compound, age: int) -> list[int]:
        """Latest first. Of equal plans the later stop wins: a safety car may yet cheapen it."""
        life_left = max(0, self._tyres[compound].life - age)
        latest = min(self._end - 1, turn + life_left + _LONGEST_OVERRUN)
        return [stop for stop in range(latest, earliest - 1, -1) if stop in self._open]

    def _search(
        self, turn: int, earliest: int, compound: Compound, age: int, damage: int
    ) -> NextStop:
        best, best_stop = self.score(self._end - turn, compound, age, damage), None
        for stop in self.stop_turns(turn, earliest, compound, age):
            stint = self.score(stop - turn, compound, age, damage)
            if (score := stint + self.new_set[stop][0] - self._stop_cost) > best:
                best, best_stop = score, stop
        return NextStop(best, best_stop)


def _triangle(turns: int) -> int:
    return turns * (turns + 1) // 2 if turns > 0 else 0
