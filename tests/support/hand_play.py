"""Short races to play by hand, through the operations or through the real command."""

from contextlib import contextmanager

from fnexx.league import rule_changes
from fnexx.league.hand_play.saving import SavedPlay, paused
from tests.support.leagues import small_league
from tests.support.operations import change, events

ENTER = ""
TURNS = 8
ANN, BOB, CY, DI, ED, FLO = range(6)
"""The cars of the first round."""
IN_LIST_ORDER = ["34", *["666", "664", "553", "551", "333", "222"] * 2]
"""All the dice of a qualifying that puts Ann on pole and Flo last."""
NOBODY_MOVES = ["34", ENTER, *["12"] * 6]
"""All the dice of a first turn that leaves the grid as it was."""


def short_race():
    """Six cars, and a first round of a few turns in which it stays dry and nothing breaks."""
    league = eventful_race()
    dry = {"weather.heavy_from": 99, "weather.light_from": 98, "weather.rain_starts_from": 98}
    rule_changes.change(league, dry | {"checks.trouble_double": 0})
    return league


def eventful_race():
    """As short, with the usual trouble, frequent rain, and tyres that do not last."""
    league = small_league(rounds=2)
    change(league, "circuits", "Surfers", turns=TURNS, rain=3)
    for maker, grip, soft, hard in (("Yokosuka", 3, 12, 20), ("Vacheron", 4, 5, 14)):
        change(league, "tyres", maker, compound="soft", grip=grip, life=soft, fade=2)
        change(league, "tyres", maker, compound="hard", grip=grip - 1, life=hard, fade=2)
    rule_changes.change(league, {"weather.change_every": 2})
    return league


def on_the_grid():
    """The short race, with its grid in list order: Ann, Bob, Cy, Di, Ed, Flo."""
    league = short_race()
    with sitting(league, dice="all", qualifying_only=True) as play:
        answer(play, *IN_LIST_ORDER)
    SavedPlay(league).begin(dice="auto")


def short_race_with_trouble():
    """The short race, in which a double 1 is trouble again."""
    rule_changes.change(short_race(), {"checks.trouble_double": 1})


def before_turn_two(league, *managed):
    """The cars are nose to tail in list order, each with driving value 18."""
    with sitting(league, dice="all") as play:
        answer(play, *IN_LIST_ORDER, *NOBODY_MOVES)
        play.arrange(play.wall.managing(managed))
    return play


def roll(play, *rolls):
    for dice in rolls:
        play.roll([*map(int, dice)])


def logged(league, kind, car=None):
    return [event for event in events(league) if event.kind == kind and car in (None, event.car)]


def stops(league, car):
    return [(stop.turn, stop.compound) for stop in logged(league, "pit_stop", car)]


def waiting(league):
    """The turn and the purpose of the question at which the round was saved."""
    with league.reading() as season:
        question = paused(season).question
    return question.turn, question.purpose


# Through the operations


@contextmanager
def sitting(league, manage=None, dice=None, qualifying_only=False):
    """The round in play, saved when the block ends."""
    saved = SavedPlay(league, qualifying_only)
    saved.begin(None if manage is None else frozenset(manage), dice)
    yield saved.play
    saved.save()


def answer(play, *values):
    """Digits are dice, and ENTER takes the default."""
    for value in values:
        play.answer(tuple(map(int, value)) if value.isdigit() else value or None)


# Through the command


def typing(lines):
    return "".join(f"{line}\n" for line in lines)


def play(fnexx, *lines, options=""):
    """What one sitting shows."""
    return fnexx(f"race --play {options}", input=typing(lines))


def pending(fnexx):
    return fnexx.json("status")["question"]
