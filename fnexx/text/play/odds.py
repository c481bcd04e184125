"""The exact odds of a roll or a choice, with its arithmetic."""

from collections import Counter

from fnexx.i18n import _, comma_list
from fnexx.race import chances
from fnexx.race.challenges import chase_squares
from fnexx.race.dice import every_roll
from fnexx.race.ruleset import Ruleset


def challenge_odds(rules: Ruleset, value: int, other: int, margin: int) -> str:
    odds = chances.challenge_chances(rules, value - other, margin)
    outcomes = {
        _("closes in {chance}") if margin else _("passes {chance}"): odds.gain,
        _("drops back {chance}"): odds.lose,
        _("trouble {chance}"): odds.trouble,
        _("accident {chance}"): odds.accident,
    }
    return _contest(f"{value} + 2D", other, outcomes)


def battle_odds(rules: Ruleset, value: int, total: int, other: int) -> str:
    odds = chances.battle_chances(rules, total - other)
    outcomes = {
        _("passes {chance}"): odds.passes,
        _("accident {chance}"): odds.accident,
        _("drops back {chance}"): odds.lose,
    }
    return _contest(f"{value} + {total - value} = {total}", other, outcomes)


def reply_odds(rules: Ruleset, value: int, total: int, other: int) -> str:
    moves = [chase_squares(rules.challenge, total - other - sum(dice)) for dice in every_roll(2)]
    outcomes = {
        _("closes in {chance}"): sum(move > 0 for move in moves) / len(moves),
        _("drops back {chance}"): sum(move < 0 for move in moves) / len(moves),
    }
    return _contest(f"{value} + {total - value} = {total}", other, outcomes)


def start_odds(rules: Ruleset, value: int) -> str:
    odds = chances.start_chances(rules, value)
    outcomes = {
        _("good start {chance}"): odds.good,
        _("great start {chance}"): odds.great,
        _("flying lap {chance}"): odds.flying_lap,
        _("trouble {chance}"): odds.trouble,
    }
    return _("{roll}: {outcomes}.").format(roll=f"{value} + 2D", outcomes=_listed(outcomes))


def attempt_odds(rules: Ruleset, value: int, to_beat: int) -> str:
    count, failed_face = rules.qualifying.dice, rules.qualifying.failed_face
    sums = Counter(sum(dice) for dice in every_roll(count) if dice != (failed_face,) * count)
    ways = sum(ways for total, ways in sums.items() if value + total > to_beat)
    return _("{roll} beats the fastest time so far, {best}, with a chance of {chance}.").format(
        roll=f"{value} + {count}D", best=to_beat, chance=_percent(ways / 6**count)
    )


def _contest(attack: str, defender: int, outcomes: dict[str, float]) -> str:
    return _("{roll} against {reply}: {outcomes}.").format(
        roll=attack, reply=f"{defender} + 2D", outcomes=_listed(outcomes)
    )


def _listed(outcomes: dict[str, float]) -> str:
    """The first outcome is the one hoped for, so it is listed even when impossible."""
    return comma_list(
        [
            message.format(chance=_percent(chance))
            for number, (message, chance) in enumerate(outcomes.items())
            if chance or not number
        ]
    )


def _percent(chance: float) -> str:
    """Only what cannot happen is 0%."""
    return "<1%" if 0 < chance < 0.005 else f"{chance:.0%}"
