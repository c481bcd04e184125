"""Automatic drivers. Each decides from the race as it stands, so one can serve many cars."""

from collections.abc import Callable

from fnexx.race import asks
from fnexx.race.asks import Ask
from fnexx.race.autopilot.stints import Stints
from fnexx.race.chances import battle_chances, challenge_chances
from fnexx.race.rules.driving_value import suited_to
from fnexx.race.rules.length import pit_turns
from fnexx.race.rules.pits import stop_loss
from fnexx.race.setup import Compound, RaceSetup, Weather
from fnexx.race.state import Car, Race


class Decisions(dict[int, str]):
    """The choice for each lead in driving value, worked out when first needed."""

    def __init__(self, decide: Callable[[int], str]) -> None:
        self._decide = decide

    def __missing__(self, lead: int) -> str:
        self[lead] = choice = self._decide(lead)
        return choice


class AutoDriver:
    """Weighs each risk against its gain, and plans its stints to the flag."""

    # Its judgement, found by racing subclasses with other values against it.
    TROUBLE_COST = 4.0
    """Squares that trouble is reckoned to cost, on average."""
    ACCIDENT_COST = 4.0
    """The same for an accident, for which the other car may be blamed."""
    SQUARE_WORTH = 5
    """A square is worth this much driving value for one turn."""
    QUALIFYING_WORTH = 8
    """Driving value in qualifying counts as much as in this many turns of the race."""
    CLOSING_TURNS = 3
    """In these last turns a car that can neither catch nor be caught takes no risk."""

    def __init__(self, setup: RaceSetup) -> None:
        self._setup, self._rules = setup, setup.rules
        self._step = pit_turns(setup.venue, setup.rules).step
        self._cheap_stop_cost = self.stop_cost(under_safety_car=True)
        self._closing = setup.venue.turns - self.CLOSING_TURNS
        self._is_measured = setup.rules.automatic.style == "measured"
        self._chasing = Decisions(self._weigh_chase)
        self._following = Decisions(self._weigh_look)
        self._battling = Decisions(self._weigh_battle)
        makers: dict[int, dict[Weather, Stints]] = {}
        self._stints = [makers.setdefault(entry.tyre_maker_id, {}) for entry in setup.entries]
        teams: dict[int, list[int]] = {}
        for index, entry in enumerate(setup.entries):
            teams.setdefault(entry.team_id, []).append(index)
        self._team_mates = [
            [mate for mate in teams[entry.team_id] if mate != index]
            for index, entry in enumerate(setup.entries)
        ]

    def choose(self, race: Race, ask: Ask) -> object:
        purpose, car, other, detail = ask
        if car is None:
            return asks.GO_ON
        if other is not None:
            if purpose is asks.ATTACK:
                return self.attack(race, car, other, detail)
            return self.battle(race, car, other, detail)
        if purpose is asks.PIT:
            return self.pit(race, car)
        if purpose is asks.QUALIFYING_TYRES:
            return self.qualifying_tyres(race, car, detail)
        if purpose is asks.STARTING_TYRES:
            return self.starting_tyres(race, car)
        return car.index if purpose is asks.FIRST_IN else "retire"

    def qualifying_tyres(self, race: Race, car: Car, kept_for_race: bool) -> Compound:
        stints = self._stints_for(race, car)
        if not kept_for_race:
            return max(stints.grip, key=stints.grip.__getitem__)
        return stints.qualifying_set(self._rules.tyres.qualifying_wear, self.QUALIFYING_WORTH)

    def starting_tyres(self, race: Race, car: Car) -> Compound:
        return self._stints_for(race, car).new_set[1][1]

    def attack(self, race: Race, car: Car, ahead: Car, margin: int) -> str:
        if not margin:
            return self._following[car.value - ahead.value]
        if self._is_measured and margin == 1 and self._lets_be(race, car, ahead):
            return "hold"
        if race.turn > self._closing and self._is_settled(race, car, margin):
            return "hold"
        return self._chasing[car.value - ahead.value]

    def battle(self, race: Race, car: Car, ahead: Car, total: int) -> str:
        if self._is_measured and self._lets_be(race, car, ahead):
            return "wait"
        return self._battling[total - ahead.value]

    def pit(self, race: Race, car: Car) -> Compound | int:
        """The tyres to stop for or, to stay out, the turn on which to think again."""
        stints, turn, step = self._stints_for(race, car), race.turn, self._step
        score, compound = stints.new_set[turn]
        if car.burst:
            return compound
        planned, stop = stints.plan(turn, turn, car.compound, car.age, car.body_damage)
        if race.safety_car and score - self._cheap_stop_cost > planned:
            wants_to_stop = True
        elif stop is None:
            return self._setup.venue.turns + 1
        elif stop > turn + step:
            return stop - step
        else:
            wants_to_stop = stop == turn or self._would_queue(race, car, stints, stop)
        return compound if wants_to_stop and self._crew_is_free(race, car) else turn + 1

    def stop_cost(self, under_safety_car: bool) -> int:
        return self.SQUARE_WORTH * stop_loss(self._rules, 0, under_safety_car)

    def _weigh_chase(self, lead: int) -> str:
        odds = challenge_chances(self._rules, lead, 1)
        return "challenge" if odds.squares > odds.trouble * self.TROUBLE_COST else "hold"

    def _weigh_look(self, lead: int) -> str:
        odds = challenge_chances(self._rules, lead, 0)
        return "challenge" if odds.squares > odds.trouble * self.TROUBLE_COST else "hold"

    def _weigh_battle(self, lead: int) -> str:
        odds = battle_chances(self._rules, lead)
        return "battle" if odds.passes > odds.accident * self.ACCIDENT_COST else "wait"

    def _lets_be(self, race: Race, car: Car, ahead: Car) -> bool:
        """A measured driver wants the faster car, unless points are at stake near the flag."""
        if car.value - ahead.value >= self._rules.automatic.battle_from:
            return False
        is_closing = race.turn > self._setup.venue.turns - self._rules.automatic.closing_turns
        return not (is_closing and ahead.place < len(self._rules.points.table))

    def _is_settled(self, race: Race, car: Car, margin: int) -> bool:
        """Whether the cars ahead and behind are both out of reach before the flag."""
        reach = self._setup.venue.turns - race.turn + 1
        is_last = car is race.order[-1]
        cushion = reach if is_last else car.square - race.order[car.place + 1].square - 1
        return margin > reach and cushion >= reach and not car.penalties

    def _would_queue(self, race: Race, car: Car, stints: Stints, stop: int) -> bool:
        """Whether team-mates mean to take every crew on the turn of this car's stop."""
        crews, turn = self._rules.pits.cars_per_team, race.turn
        for index in self._team_mates[car.index]:
            if (mate := race.cars[index]).running:
                plan = stints.plan(turn, turn, mate.compound, mate.age, mate.body_damage)
                crews -= plan.stop == stop
        return crews < 1

    def _crew_is_free(self, race: Race, car: Car) -> bool:
        crews = self._rules.pits.cars_per_team
        for index in self._team_mates[car.index]:
            mate = race.cars[index]
            if (mate.pit_call or mate.burst) and mate.running:
                crews -= 1
        return crews > 0

    def _stints_for(self, race: Race, car: Car) -> Stints:
        by_weather = self._stints[car.index]
        if race.weather not in by_weather:
            cost = self.stop_cost(under_safety_car=False)
            by_weather[race.weather] = Stints(self._setup, race.tyres(car), race.weather, cost)
        return by_weather[race.weather]


class SimpleDriver(AutoDriver):
    """The yardstick: challenges at 15%, battles at 50%, and stops when its tyres' life ends."""

    def qualifying_tyres(self, race: Race, car: Car, kept_for_race: bool) -> Compound:
        return self.starting_tyres(race, car)

    def starting_tyres(self, race: Race, car: Car) -> Compound:
        return suited_to(race.tyres(car), race.weather)[0]

    def pit(self, race: Race, car: Car) -> Compound | int:
        if car.life_left > 0 and not car.burst:
            return race.turn + car.life_left
        turns_left = self._setup.venue.turns - race.turn + 1
        tyres = race.tyres(car)
        suited = suited_to(tyres, race.weather)
        return next((it for it in suited if tyres[it].life >= turns_left), suited[-1])

    def _weigh_chase(self, lead: int) -> str:
        return "challenge" if challenge_chances(self._rules, lead, 1).gain >= 0.15 else "hold"

    def _weigh_look(self, lead: int) -> str:
        return "challenge" if challenge_chances(self._rules, lead, 0).gain >= 0.15 else "hold"

    def _weigh_battle(self, lead: int) -> str:
        return "battle" if battle_chances(self._rules, lead).passes >= 0.5 else "wait"

    def _is_settled(self, race: Race, car: Car, margin: int) -> bool:
        return False
