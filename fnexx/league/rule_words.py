"""The rules' sections, settings and values in a player's words, in place of their keys.

What has no words here still has some: a setting goes by its meaning, and the rest by their keys.
"""

from collections.abc import Mapping

from fnexx.common.i18n import N_, _, comma_list, ngettext, pgettext
from fnexx.common.values import Choice, Phrase, as_typed
from fnexx.league.rulesets import rule_note
from fnexx.race.ruleset import settings

_MOST_CHANGES_NAMED = 3
_TITLES = {
    "points.table": N_("Points by place"),
    "points.best_results": N_("Results that count"),
    "points.pole": N_("Points for pole"),
    "points.fastest_lap": N_("Points for the fastest lap"),
    "points.sprint": N_("Points in a sprint"),
    "points.best_of": N_("Results that count, by part"),
    "points.team_cars": N_("Cars that score for a team"),
    "points.team_drops": N_("Teams drop scores"),
    "weather.light_from": N_("Roll for light rain"),
    "weather.heavy_from": N_("Roll for heavy rain"),
    "weather.light_cost": N_("Cost of light rain"),
    "weather.heavy_cost": N_("Cost of heavy rain"),
    "weather.change_every": N_("Turns between weather rolls"),
    "weather.rain_starts_from": N_("Roll for rain to begin"),
    "weather.drier_up_to": N_("Roll for rain to ease"),
    "weather.wetter_from": N_("Roll for rain to worsen"),
    "tyres.qualifying_wear": N_("Wear in qualifying"),
    "tyres.mismatch_cost": N_("Cost of the wrong tyres"),
    "qualifying.format": N_("Qualifying format"),
    "qualifying.grid_size": N_("Size of the grid"),
    "qualifying.running_order": N_("Grid that sets the running order"),
    "qualifying.attempts": N_("Qualifying attempts"),
    "qualifying.dice": N_("Dice in an attempt"),
    "qualifying.failed_face": N_("Face that fails an attempt"),
    "qualifying.knockout_cuts": N_("Knockout cuts"),
    "qualifying.pre_qualifying": N_("Cars in qualifying"),
    "qualifying.pre_qualifying_places": N_("Places from pre-qualifying"),
    "length.up_to_laps": N_("Bands of laps"),
    "length.divisors": N_("Divisors of the laps"),
    "length.two_turn_lap_km": N_("Two-turn lap, in km"),
    "length.sprint_divisor": N_("Divisor for a sprint"),
    "checks.trouble_double": N_("Double for trouble"),
    "checks.flying_lap_double": N_("Double for a flying lap"),
    "checks.flying_lap_squares": N_("Gain from a flying lap"),
    "start.good_from": N_("Total for a good start"),
    "start.good_squares": N_("Gain from a good start"),
    "start.great_from": N_("Total for a great start"),
    "start.great_squares": N_("Gain from a great start"),
    "challenge.close_from": N_("Lead needed to close in"),
    "challenge.close_squares": N_("Gain from closing in"),
    "challenge.surge_from": N_("Lead needed to surge"),
    "challenge.surge_squares": N_("Gain from a surge"),
    "challenge.lose_from": N_("Deficit that loses a challenge"),
    "challenge.lose_squares": N_("Ground lost in a challenge"),
    "challenge.leader_rolls": N_("The leader rolls"),
    "challenge.team_orders": N_("Team orders"),
    "battle.pass_from": N_("Lead needed to overtake"),
    "battle.lose_from": N_("Deficit that loses a battle"),
    "battle.lose_squares": N_("Ground lost in a battle"),
    "battle.escape_double": N_("Double for an escape"),
    "battle.escape_squares": N_("Gain from an escape"),
    "battle.attacker_blamed_up_to": N_("Roll that blames the attacker"),
    "damage.retire_from": N_("Damage that retires a car"),
    "damage.burst_retires_up_to": N_("Roll that retires a burst"),
    "pits.first_turn": N_("First turn for a stop"),
    "pits.cars_per_team": N_("Cars in a team's pit"),
    "pits.loss": N_("Loss in a pit stop"),
    "pits.slow_up_to": N_("Roll for a slow crew"),
    "pits.slow_squares": N_("Cost of a slow crew"),
    "pits.quick_from": N_("Roll for a quick crew"),
    "pits.quick_squares": N_("Saving by a quick crew"),
    "pits.safety_car_divisor": N_("Divisor under the safety car"),
    "penalties.drive_through": N_("Cost of a penalty"),
    "penalties.unserved": N_("Cost of an unserved penalty"),
    "safety_car.short_up_to": N_("Roll for a short stay"),
    "safety_car.short_turns": N_("Length of a short stay"),
    "safety_car.long_turns": N_("Length of a long stay"),
    "lapping.enabled": N_("Cars can be lapped"),
    "lapping.extra_squares": N_("Extra squares in a lap"),
    "lapping.accident_up_to": N_("Roll for an accident in lapping"),
    "lapping.held_up_to": N_("Roll for being held up"),
    "lapping.held_squares": N_("Cost of being held up"),
    "automatic.style": N_("Driving style"),
    "automatic.battle_from": N_("Edge needed to pick a battle"),
    "automatic.closing_turns": N_("Closing turns"),
    "offseason.prize_up_to": N_("Places in the prize table"),
    "offseason.prizes": N_("Prizes"),
    "offseason.sponsor_dice": N_("Sponsors' dice"),
    "offseason.debt_cost": N_("Cost of debt"),
    "offseason.maker_up_from": N_("Roll for a maker to improve"),
    "offseason.maker_down_up_to": N_("Roll for a maker to decline"),
    "offseason.funding_bonus": N_("Bonus for a funded maker"),
    "offseason.chassis_lowest": N_("Lowest chassis rating"),
    "offseason.chassis_highest": N_("Highest chassis rating"),
    "offseason.chassis_add": N_("Additions to chassis development"),
    "offseason.engine_lowest": N_("Lowest engine rating"),
    "offseason.engine_highest": N_("Highest engine rating"),
    "offseason.engine_add": N_("Additions to engine development"),
    "offseason.deal_ends_up_to": N_("Roll that ends a deal for parts"),
    "offseason.tyre_deal_ends_up_to": N_("Roll that ends a deal for tyres"),
    "offseason.chassis_customers": N_("Customers of a chassis maker"),
    "offseason.engine_customers": N_("Customers of an engine maker"),
    "offseason.tyres_customers": N_("Customers of a tyre maker"),
    "offseason.first_age": N_("Age of a driver who has none"),
    "offseason.first_age_dice": N_("Dice for a first age"),
    "offseason.contract_divisor": N_("Divisor for a contract"),
    "offseason.driver_up_from": N_("Roll for a driver to improve"),
    "offseason.driver_down_up_to": N_("Roll for a driver to decline"),
    "offseason.driver_lowest": N_("Lowest driver rating"),
    "offseason.driver_highest": N_("Highest driver rating"),
    "offseason.age_up_to": N_("Bands of age"),
    "offseason.age_add": N_("Additions by age"),
    "offseason.star_from": N_("Rating of a star"),
    "offseason.star_cost": N_("Cost of being a star"),
    "offseason.retirement_age": N_("First age for retirement"),
    "offseason.retires_from": N_("Total for retirement"),
    "offseason.fame_titles": N_("Titles for the hall of fame"),
    "offseason.fame_wins": N_("Wins for the hall of fame"),
    "offseason.rookies": N_("Rookies each winter"),
    "offseason.rookies_per_seats": N_("Seats for that many rookies"),
    "offseason.rookie_age": N_("A rookie's age"),
    "offseason.rookie_age_divisor": N_("Divisor for a rookie's age"),
    "offseason.rookie_up_to": N_("Rolls in the rookies' table"),
    "offseason.rookie_ratings": N_("Rookies' ratings"),
    "offseason.rookie_lean": N_("A rookie's strong and weak points"),
    "offseason.bonus_from": N_("Roll for a rookie's bonus"),
    "offseason.bonus": N_("A rookie's bonus"),
    "offseason.young_up_to": N_("Age that teams favour"),
    "offseason.old_from": N_("Age that teams mark down"),
    "offseason.age_appeal": N_("Weight of age in the market"),
    "offseason.stand_in_age": N_("A stand-in's age"),
    "offseason.stand_in_rating": N_("A stand-in's rating"),
    "offseason.unpaid_rating": N_("Rating that costs nothing"),
    "offseason.funds_from": N_("Money that funds makers"),
}


def heading(section: str) -> str:
    return {
        "points": pgettext("rules heading", "Points"),
        "weather": pgettext("rules heading", "Weather"),
        "tyres": pgettext("rules heading", "Tyres"),
        "qualifying": pgettext("rules heading", "Qualifying"),
        "length": pgettext("rules heading", "Race length"),
        "checks": pgettext("rules heading", "Doubles"),
        "start": pgettext("rules heading", "Starts"),
        "challenge": pgettext("rules heading", "Challenges"),
        "battle": pgettext("rules heading", "Battles"),
        "damage": pgettext("rules heading", "Damage"),
        "pits": pgettext("rules heading", "Pit stops"),
        "penalties": pgettext("rules heading", "Penalties"),
        "safety_car": pgettext("rules heading", "Safety car"),
        "lapping": pgettext("rules heading", "Lapped cars"),
        "automatic": pgettext("rules heading", "The automatic driver"),
        "offseason": pgettext("rules heading", "The off-season"),
        "trouble": pgettext("rules heading", "The trouble table"),
    }.get(section, section.replace("_", " ").capitalize())


def title(key: str) -> str:
    section, *row, field = key.split(".")
    if section == "trouble":
        return _("Trouble {row}: {column}").format(row=row[0], column=trouble_column(field))
    return _(_TITLES[key]) if key in _TITLES else rule_note(key).meaning.rstrip(".。")


def quoted_title(key: str) -> str:
    return _("“{words}”").format(words=title(key))


def trouble_column(field: str) -> str:
    return {
        "name": pgettext("trouble column", "Name"),
        "effect": pgettext("trouble column", "Effect"),
        "amount": pgettext("trouble column", "Amount"),
        "penalty": pgettext("trouble column", "Penalty"),
        "safety_car": pgettext("trouble column", "Safety car"),
    }.get(field, field)


def value_words(key: str, value: object) -> str:
    if isinstance(value, bool):
        return pgettext("rule", "on") if value else pgettext("rule", "off")
    if not isinstance(settings()[key], Choice):
        return as_typed(value)
    if isinstance(value, int):
        return _("1D of {face}+").format(face=value)
    return {
        "two-attempts": pgettext("rule", "two attempts"),
        "knockout": pgettext("rule", "knockout"),
        "opening-grid": pgettext("rule", "opening grid"),
        "previous-grid": pgettext("rule", "previous grid"),
        "best-car": pgettext("rule", "best car"),
        "always": pgettext("rule", "always"),
        "never": pgettext("rule", "never"),
        "bold": pgettext("rule", "bold"),
        "measured": pgettext("rule", "measured"),
        "none": pgettext("rule", "none"),
        "retire": pgettext("rule", "retire"),
        "pile-up": pgettext("rule", "pile-up"),
        "body-damage": pgettext("rule", "body damage"),
        "mechanical-damage": pgettext("rule", "mechanical damage"),
        "drop": pgettext("rule", "drop"),
        "burst": pgettext("rule", "burst"),
        "tyre-wear": pgettext("rule", "tyre wear"),
    }.get(str(value), str(value))


def changes_in_words(changes: Mapping[str, tuple[object, object]]) -> str:
    """From each key's old and new value, briefly enough to name a step of undo."""
    named = [_change_in_words(key, *changes[key]) for key in list(changes)[:_MOST_CHANGES_NAMED]]
    if count := len(changes) - len(named):
        more = ngettext("{rules} and {count} more rule", "{rules} and {count} more rules", count)
        return more.format(rules=comma_list(named), count=count)
    return comma_list(named)


def _change_in_words(key: str, old: object, new: object) -> str:
    if isinstance(settings()[key], Phrase):  # which the views translate, if it is the game's own
        return quoted_title(key)
    return _("{rule} ({old} → {new})").format(
        rule=quoted_title(key), old=value_words(key, old), new=value_words(key, new)
    )
