"""An ordinary turn's checks: holding, chasing, duels and battles."""

from typing import Literal

from fnexx.race.asks import ATTACK, BATTLE, CHALLENGE, DEFENCE, DUEL, REPLY, Overruled, Steps
from fnexx.race.dice import Dice
from fnexx.race.events import BattleRoll, ChallengeRoll, ContestResult, DuelRoll, Hold, TeamOrder
from fnexx.race.rules import track
from fnexx.race.rules.leader import leaders_roll
from fnexx.race.rules.start import flying_lap, overtook, special_doubles
from fnexx.race.rules.trouble import accident, trouble
from fnexx.race.ruleset import Ruleset
from fnexx.race.ruleset.keys import Challenge
from fnexx.race.state import Car, Race


def chase_squares(rules: Challenge, lead: int) -> int:
    """How far a follower closes when its total is `lead` higher; negative if it loses ground."""
    if lead >= rules.close_from:
        return rules.surge_squares if lead >= rules.surge_from else rules.close_squares
    return -rules.lose_squares if -lead >= rules.lose_from else 0


def battle_result(rules: Ruleset, lead: int, defence: Dice) -> tuple[ContestResult, int]:
    """What comes of a battle once the defender has rolled, and how far the margin grows."""
    battle = rules.battle
    if defence[0] == defence[1]:
        if defence[0] == rules.checks.trouble_double:
            return "accident", 0
        if defence[0] == battle.escape_double:
            return "escape", battle.escape_squares
    if lead >= battle.pass_from:
        return "pass", 0
    return ("lose", battle.lose_squares) if -lead >= battle.lose_from else ("no-change", 0)


def challenges(race: Race) -> Steps[None]:
    """Every follower's check. Most of a race is spent here, so the usual rolls are made in line."""
    order, turn, recording = race.order, race.turn, race.events is not None
    unlucky, lucky = special_doubles(race)
    waiting, leader_rolls = order[::-1], race.setup.rules.challenge.leader_rolls
    if leader_rolls and waiting and (yield from leaders_roll(race, waiting[-1])):
        waiting.pop()
    while waiting and not race.safety_car:
        car = waiting.pop()
        if car.place < 1 or car.burst or car.in_pit_lane_on == turn:
            continue
        ahead = order[car.place - 1]
        margin = ahead.square - car.square - 1
        try:
            stance = yield ATTACK, car, ahead, margin
            if stance == "hold":
                if recording:
                    race.note(Hold, car, other=ahead.index, margin=margin)
                continue
            if stance == "swap":
                track.swap(race, car, ahead)
                race.note(TeamOrder, car, other=ahead.index, position=car.place + 1)
                continue

            dice = yield CHALLENGE, car, ahead, margin
            total = car.value + dice[0] + dice[1]
            if total > race.fastest_total:
                race.fastest_car, race.fastest_total = car.index, total
            if dice == unlucky:
                yield from _stumble(race, car, ahead, dice, committed=stance == "battle")
            elif dice == lucky:
                _note(race, ChallengeRoll, car, ahead, dice, "flying-lap")
                flying_lap(race, car)
            elif margin:
                reply = yield REPLY, ahead, car, total
                if reply == unlucky and ahead.place == 0 and not leader_rolls:
                    _note(race, ChallengeRoll, car, ahead, dice, "leader-trouble", reply)
                    yield from trouble(race, ahead)
                elif _chase(race, car, ahead, dice, reply):
                    yield from _duel(race, car, ahead)
            elif stance == "battle" or (yield BATTLE, car, ahead, total) == "battle":
                defence = yield DEFENCE, ahead, car, car.value + dice[0] + dice[1]
                if _battle(race, car, ahead, dice, defence):
                    yield from accident(race, car, ahead)
            elif recording:
                _note(race, ChallengeRoll, car, ahead, dice, "wait")
        except Overruled:
            waiting.append(car)  # its check begins again, as things now stand


def _stumble(race: Race, car: Car, ahead: Car, dice: Dice, committed: bool) -> Steps[None]:
    """Only a car that chose battle before it rolled is limited to the accident rows."""
    if committed:
        _note(race, BattleRoll, car, ahead, dice, "accident")
        yield from accident(race, car, ahead)
    else:
        _note(race, ChallengeRoll, car, ahead, dice, "trouble")
        yield from trouble(race, car)


def _chase(race: Race, car: Car, ahead: Car, dice: Dice, reply: Dice) -> bool:
    """Compare totals across a margin. True if that brings both cars to one square."""
    lead = car.value + dice[0] + dice[1] - ahead.value - reply[0] - reply[1]
    squares = chase_squares(race.setup.rules.challenge, lead)
    duel = car.square + squares >= ahead.square
    if race.events is not None:
        result: ContestResult
        result = "duel" if duel else "close" if squares > 0 else "lose" if squares else "no-change"
        _note(race, ChallengeRoll, car, ahead, dice, result, reply, abs(squares))
    if squares > 0:
        car.square = ahead.square - 1 if duel else car.square + squares
    elif squares:
        track.widen(race, car, -squares)
    return duel


def _duel(race: Race, car: Car, ahead: Car) -> Steps[None]:
    """The attacker waits one square behind, which is where the loser ends."""
    unlucky, _lucky = special_doubles(race)
    result: ContestResult | Literal["tie"] = "tie"
    while result == "tie":
        dice = yield DUEL, car, ahead, None
        reply = yield DUEL, ahead, car, sum(dice)
        if unlucky in (dice, reply):
            result = "accident"
        elif sum(dice) != sum(reply):
            result = "pass" if sum(dice) > sum(reply) else "no-change"
        race.note(DuelRoll, car, ahead.index, [*dice], [*reply], result)
    if result == "accident":
        yield from accident(race, car, ahead)
    elif result == "pass":
        track.swap(race, car, ahead)
        overtook(race, car, [ahead])


def _battle(race: Race, car: Car, ahead: Car, dice: Dice, defence: Dice) -> bool:
    """Compare totals at margin 0. True if it ends in an accident."""
    lead = car.value + dice[0] + dice[1] - ahead.value - defence[0] - defence[1]
    result, squares = battle_result(race.setup.rules, lead, defence)
    if race.events is not None:
        _note(race, BattleRoll, car, ahead, dice, result, defence, squares)
    if result == "pass":
        track.swap(race, car, ahead)
        overtook(race, car, [ahead])
    elif squares:
        track.widen(race, car, squares)
    return result == "accident"


def _note(
    race: Race,
    kind: type[ChallengeRoll | BattleRoll],
    car: Car,
    ahead: Car,
    dice: Dice,
    result: ContestResult,
    reply: Dice = (),
    squares: int = 0,
) -> None:
    if race.events is not None:
        event = kind(
            race.turn, car.index, *car.roll(dice), ahead.index, race.margin(car) or 0, result
        )
        if reply:
            event.other_value, event.other_dice, event.other_total = ahead.roll(reply)
            event.squares = squares
        race.events.append(event)
