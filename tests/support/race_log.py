"""A race's bare events, for checking what is said of it."""

from fnexx.views.words import cause_name, compound_name


class Log:
    """Reads the events afresh, sharing nothing with the code that tells them."""

    def __init__(self, season, number, on_paper=False):
        """`on_paper`, the story is of a copy, which knows the places only between turns."""
        race, self.on_paper = season.race(number), on_paper
        self.season, self.number, self.race, self.events = season, number, race, race.events
        self.ids, self.teams = race.ids("drivers"), season.car_names(race.setup, "teams")
        ends = [e for e in self.events if e.kind in ("grid", "turn_end")]
        self.ends = [e.data for e in ends]
        self.orders = [[car for car, _square in e.data["squares"]] for e in ends]
        self.last, self.grid, self.flag = len(ends) - 1, self.orders[0], self.orders[-1]
        self.struck_out = None
        """The car and the cause, where a copy's result has a disqualification of its own."""
        self.best = ends[0].data["best"]

    def all(self, kind, turn=None, car=None, **data):
        return [
            e
            for e in self.events
            if e.kind == kind
            and turn in (None, e.turn)
            and car in (None, e.car)
            and data.items() <= e.data.items()
        ]

    def cars(self, kind, turn=None, **data):
        return {e.car for e in self.all(kind, turn, **data)}

    def place(self, car, turn=-1):
        return self.orders[turn].index(car) + 1

    def weather(self, turn):
        """What the turn was run in."""
        rolled = self.all("weather", turn) if turn < 2 else []
        ruled = self.all("ruling", turn, action="weather")
        return [self.ends[turn - 1], *(e.data for e in rolled + ruled)][-1]["weather"]

    def sky(self, turn):
        return self.weather(turn - 1), self.weather(turn)

    def leaders(self, before=None):
        return [order[0] for order in self.orders[1:before] if order]

    def gap(self, car, other, turn=-1):
        squares = dict(self.ends[turn]["squares"])
        return squares[car] - squares[other]

    def changes(self, first=1, last=None):
        """The turns that ended with a new leader."""
        turns = range(first, (last or self.last) + 1)
        return [turn for turn in turns if self.orders[turn][:1] != self.orders[turn - 1][:1]]

    def stops(self, car):
        return [e.turn for e in self.all("pit_stop", car=car)]

    def winner(self, number=None):
        winner = self.season.results[number or self.number].winner
        return self.ids.index(winner) if winner in self.ids else None

    def tyres(self, car):
        sets = (e for e in self.events if e.turn and e.car == car and e.data.get("compound"))
        return " → ".join(map(compound_name, {e.turn: e.compound for e in sets}.values()))

    def wins(self, car):
        results = [r for r in self.season.results.values() if r.round <= self.number]
        assert results[-1].winner == self.ids[car]
        return sum(r.winner == self.ids[car] for r in results)

    def suffered(self, kind, car, turn, cause, **data):
        return any(cause_name(e.data["cause"]) == cause for e in self.all(kind, turn, car, **data))
