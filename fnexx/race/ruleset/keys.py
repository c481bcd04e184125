"""The sections of a ruleset and the range of each key. data/rules.toml says what they mean."""

from typing import Annotated, Literal, NamedTuple, get_args

from fnexx.common import limits
from fnexx.common.values import Choice, Flag, Number, Phrase, Series, Whole
from fnexx.race.ruleset.amounts import Amounts
from fnexx.race.ruleset.parts import NO_PARTS, Parts

Format = Literal["two-attempts", "knockout"]
RunningOrder = Literal["opening-grid", "previous-grid"]
TeamDrops = Literal["best-car", "always", "never"]
Style = Literal["bold", "measured"]
Effect = Literal[
    "none", "retire", "pile-up", "body-damage", "mechanical-damage", "drop", "burst", "tyre-wear"
]

Amount = Annotated[int, Whole(0, 99)]
Lead = Annotated[int, Whole(1, 999)]
Total = Annotated[int, Whole(-999, 999)]
Score = Annotated[float, Number(0, 10_000)]
# These three reach one step past the die, which switches a rule off.
Face = Annotated[int, Whole(0, 6)]
UpTo = Annotated[int, Whole(0, 6)]
From = Annotated[int, Whole(1, 7)]
Likelihood = Annotated[
    int | Literal["never", "always"], Choice("never", "always", otherwise=Whole(1, 6))
]


class Points(NamedTuple):
    table: Annotated[tuple[float, ...], Series(Number(0, 10_000), "9,6,4,3,2,1")]
    best_results: Annotated[int, Whole(0, limits.ROUNDS)]
    pole: Score
    fastest_lap: Score
    sprint: Annotated[tuple[float, ...], Series(Number(0, 10_000), "8,7,6,5,4,3,2,1")] = ()
    best_of: Annotated[str, Parts()] = NO_PARTS
    team_cars: Annotated[int, Whole(0, limits.ENTRIES)] = 0
    team_drops: Annotated[TeamDrops, Choice(*get_args(TeamDrops))] = "best-car"


class WeatherRules(NamedTuple):
    light_from: Total
    heavy_from: Total
    light_cost: Amount
    heavy_cost: Amount
    change_every: Amount
    rain_starts_from: Total
    drier_up_to: UpTo
    wetter_from: From


class Tyres(NamedTuple):
    qualifying_wear: Amount
    mismatch_cost: Amount


class Qualifying(NamedTuple):
    format: Annotated[Format, Choice(*get_args(Format))]
    grid_size: Annotated[int, Whole(1, limits.ENTRIES)]
    running_order: Annotated[RunningOrder, Choice(*get_args(RunningOrder))]
    attempts: Annotated[int, Whole(1, 10)]
    dice: Annotated[int, Whole(1, 5)]
    failed_face: Face
    knockout_cuts: Annotated[tuple[int, ...], Series(Whole(1, limits.ENTRIES), "18,10")]
    pre_qualifying: Annotated[int, Whole(0, limits.ENTRIES)]
    pre_qualifying_places: Annotated[int, Whole(1, limits.ENTRIES)]


class Length(NamedTuple):
    up_to_laps: Annotated[
        tuple[int, ...], Series(Whole(1, limits.LAPS), "49,64,74,89", may_be_empty=True)
    ]
    divisors: Annotated[tuple[float, ...], Series(Number(1, limits.LAPS), "2,2.3,2.7,3,4")]
    two_turn_lap_km: Annotated[float, Number(0, 1_000)]
    sprint_divisor: Annotated[float, Number(1, 99)]


class Checks(NamedTuple):
    trouble_double: Face
    flying_lap_double: Face
    flying_lap_squares: Amount


class Start(NamedTuple):
    good_from: Total
    good_squares: Amount
    great_from: Total
    great_squares: Amount


class Challenge(NamedTuple):
    close_from: Lead
    close_squares: Amount
    surge_from: Lead
    surge_squares: Amount
    lose_from: Lead
    lose_squares: Amount
    leader_rolls: Annotated[bool, Flag()]
    team_orders: Annotated[bool, Flag()]


class Battle(NamedTuple):
    pass_from: Annotated[int, Whole(0, 999)]
    lose_from: Lead
    lose_squares: Amount
    escape_double: Face
    escape_squares: Amount
    attacker_blamed_up_to: UpTo


class Damage(NamedTuple):
    retire_from: Lead
    burst_retires_up_to: UpTo


class Pits(NamedTuple):
    first_turn: Annotated[int, Whole(2, limits.LAPS)]
    cars_per_team: Annotated[int, Whole(1, limits.ENTRIES)]
    loss: Amount
    slow_up_to: UpTo
    slow_squares: Amount
    quick_from: From
    quick_squares: Amount
    safety_car_divisor: Annotated[int, Whole(1, 99)]


class Penalties(NamedTuple):
    drive_through: Amount
    unserved: Amount


class SafetyCar(NamedTuple):
    short_up_to: UpTo
    short_turns: Annotated[int, Whole(1, 99)]
    long_turns: Annotated[int, Whole(1, 99)]


class Lapping(NamedTuple):
    enabled: Annotated[bool, Flag()]
    extra_squares: Annotated[int, Whole(0, 999)]
    accident_up_to: Annotated[int, Whole(0, 12)]
    held_up_to: Annotated[int, Whole(0, 12)]
    held_squares: Amount


class Automatic(NamedTuple):
    style: Annotated[Style, Choice(*get_args(Style))]
    battle_from: Total
    closing_turns: Amount


Rating = Annotated[int, Whole(-limits.RATING, limits.RATING)]
Age = Annotated[int, Whole(1, 60)]
Count = Annotated[int, Whole(1, limits.ENTRIES)]
Divisor = Annotated[int, Whole(1, 6)]
Limits = Annotated[tuple[int, ...], Series(Whole(1, 999), "24,28,32", may_be_empty=True)]
Figures = Annotated[tuple[int, ...], Series(Whole(-99, 99), "3,1,-1,-3")]


class OffSeason(NamedTuple):
    prize_up_to: Limits
    prizes: Figures
    sponsor_dice: Annotated[int, Whole(1, 5)]
    debt_cost: Amount
    maker_up_from: Total
    maker_down_up_to: Total
    funding_bonus: Amount
    chassis_lowest: Rating
    chassis_highest: Rating
    chassis_add: Figures
    engine_lowest: Rating
    engine_highest: Rating
    engine_add: Figures
    deal_ends_up_to: UpTo
    tyre_deal_ends_up_to: UpTo
    chassis_customers: Count
    engine_customers: Count
    tyres_customers: Count
    first_age: Age
    first_age_dice: Annotated[int, Whole(1, 5)]
    contract_divisor: Divisor
    driver_up_from: Total
    driver_down_up_to: Total
    driver_lowest: Rating
    driver_highest: Rating
    age_up_to: Limits
    age_add: Figures
    star_from: Rating
    star_cost: Amount
    retirement_age: Annotated[int, Whole(1, 999)]
    retires_from: Total
    fame_titles: Lead
    fame_wins: Lead
    rookies: Amount
    rookies_per_seats: Count
    rookie_age: Age
    rookie_age_divisor: Divisor
    rookie_up_to: Limits
    rookie_ratings: Figures
    rookie_lean: Amount
    bonus_from: From
    bonus: Amount
    young_up_to: Amount
    old_from: Amount
    age_appeal: Amount
    stand_in_age: Age
    stand_in_rating: Rating
    unpaid_rating: Rating
    funds_from: Annotated[int, Whole(0, 999)]


class TroubleRow(NamedTuple):
    name: Annotated[str, Phrase()]
    effect: Annotated[Effect, Choice(*get_args(Effect))]
    amount: Annotated[int | str, Amounts()]
    penalty: Likelihood
    safety_car: Likelihood
