"""Moving cars along the line of squares, one car to a square."""

from fnexx.race.events import Retirement
from fnexx.race.state import OFF_TRACK, Car, Race


def take(race: Race, car: Car, square: int) -> list[Car]:
    """Give `car` the square, and return the cars that it went past.

    An occupant, and the unbroken line beside it, shift toward where the car came from.
    """
    order = race.order
    step = -1 if square > car.square else 1
    place, end = car.place, (-1 if step < 0 else len(order))
    passed = []
    while place + step != end and (square - order[place + step].square) * step <= 0:
        other = order[place + step]
        order[place], other.place = other, place
        passed.append(other)
        place += step
    order[place], car.place, car.square = car, place, square
    for other in reversed(passed):
        if other.square != square:
            break
        other.square = square = square + step
    return passed


def advance(race: Race, car: Car, squares: int) -> list[Car]:
    return take(race, car, car.square + squares)


def drop(race: Race, car: Car, squares: int) -> list[Car]:
    return take(race, car, car.square - squares)


def free_reach(race: Race, car: Car, squares: int) -> int:
    """The furthest free square within a move of this many, counted from the car."""
    taken = [other.square for other in race.order[max(0, car.place - squares) : car.place]]
    while car.square + squares in taken:
        squares -= 1
    return squares


def swap(race: Race, car: Car, other: Car) -> None:
    car.square, other.square = other.square, car.square
    car.place, other.place = other.place, car.place
    race.order[car.place], race.order[other.place] = car, other


def widen(race: Race, follower: Car, squares: int) -> None:
    """Grow the margin a square at a time, without changing any place."""
    order = race.order
    ahead = order[follower.place - 1]
    for _square in range(squares):
        if race.margin(ahead) != 0:
            ahead.square += 1
            continue
        square = follower.square
        for place in range(follower.place, len(order)):
            if order[place].square != square:
                break
            order[place].square = square = square - 1


def retire(race: Race, cars: list[Car], cause: str) -> None:
    """Take cars, given front to back, off the track at the same moment."""
    order, first_gap = race.order, cars[0].place
    for car in cars:
        race.note(Retirement, car, cause=cause, position=car.place + 1)
    for car in reversed(cars):
        del order[car.place]
        car.place, car.retired_on, car.cause = OFF_TRACK, race.turn, cause
        race.retired.append(car.index)
    for place in range(first_gap, len(order)):
        order[place].place = place


def indexes(cars: list[Car]) -> list[int]:
    return [car.index for car in cars]
