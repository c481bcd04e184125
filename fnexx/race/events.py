"""The kinds of event that a race records, and the data of each.

Cars are indexes. `dice` is a list, empty where a fixed amount needed no roll. A *roll* is `value`
(the driving value), `dice` and `total`; a *reply* is `other_value`, `other_dice` and
`other_total`. A *move* is `squares` moved and `places` lost. An event comes before its effects.

Without a car:

    weather           dice, rain, weather. Turn 0 for qualifying, turn 1 for the race.
    weather_check     dice, rain (None if it was raining), was, weather
    knocked_out       part, cars
    grid              squares, best (each slot's total), not_qualified
    safety_car        dice, turns. It is called, and is out from the next pit phase.
    safety_car_turn   left (turns still to come)
    turn_end          squares, weather (after any change), safety_car (the turn ran behind it),
                      laps_down ([car, laps] pairs). The last one is the finishing order.

In `grid` and `turn_end`, `squares` is [car, square] pairs from front to back. With a car:

    attempt           roll, attempt (its number, or the knockout part), compound, failed
    starting_tyres    compound, age, value
    start             roll, result: trouble, flying-lap or move (earned, squares). Restarts too.
    hold              other, margin
    challenge         roll, other, margin, result: trouble, flying-lap or wait; or with a reply and
                      squares: close, lose, no-change, duel or leader-trouble
    battle            roll, other, margin, reply, squares, result: pass, lose, escape, no-change or
                      accident. There is no reply if the attacker's own double was the accident.
    duel              dice, other, other_dice, result: pass, no-change, tie or accident
    flying_lap        squares
    overtake          other, position (the place taken). Every pass on track, one for each car.
    blame             dice, other, attacker. The event's car is the one blamed.
    trouble           dice, row, cause, effect, other (in an accident, else None)
    pile_up           dice, squares (its reach), cars
    damage            dice, amount, body, damage (in all), value
    drop              dice, move
    tyre_wear         dice, amount, age, value
    burst             places
    burst_check       dice, result (it retires)
    penalty_check     dice, needs, result
    safety_car_check  dice, needs, result
    penalty           owed
    retirement        cause, position
    pit_queue         other (the team-mate who is served)
    pit_stop          dice, crew (squares added), safety_car, move, compound, repaired, value
    drive_through     move
    unserved_penalty  move
    lapping           dice, other, result: clear, accident or held (move)
    ruling            action, squares, weather, reason; see `rulings.Ruling`. It may have no car.
    fastest_lap       total
    flag              finishers. The car is the winner, or None if nobody finished.
"""

from fnexx.race.outcome import Event

CAR_LISTS = ("cars", "not_qualified")
"""The keys whose data is a list of cars."""

_INCIDENTS = ("trouble", "retirement", "safety_car", "penalty")


def involves(event: Event, car: int) -> bool:
    if car in (event.car, event.data.get("other")):
        return True
    return any(car in event.data.get(key, ()) for key in CAR_LISTS)


def is_incident(event: Event) -> bool:
    """Whether a player who is skipping ahead would want to stop for this."""
    if event.kind == "weather_check":
        return bool(event.data["weather"] != event.data["was"])
    return event.kind in _INCIDENTS
