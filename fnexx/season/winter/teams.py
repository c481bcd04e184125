"""The teams' steps: money, development, suppliers and accounts."""

from math import ceil

from fnexx.common import limits
from fnexx.season.winter.growth import grow
from fnexx.season.winter.paddock import PARTS, RATED_PARTS, Part, Team
from fnexx.season.winter.state import UNDECIDED, YES_OR_NO, Steps, Terms, Winter, band, nth

_MONEY = range(-limits.MONEY, limits.MONEY + 1)


def money(winter: Winter) -> Steps[None]:
    rules = winter.rules
    for team in sorted(winter.paddock.teams.values(), key=lambda team: team.place):
        terms: Terms = {
            "prize": band(team.place, rules.prize_up_to, rules.prizes),
            "debt": -rules.debt_cost if (team.balance or 0) < 0 else 0,
        }
        team.budget = yield from winter.roll(
            "budget", team, rules.sponsor_dice, int, _MONEY, terms, place=team.place
        )


def development(winter: Winter) -> Steps[None]:
    rules, paddock = winter.rules, winter.paddock
    thresholds = rules.maker_down_up_to, rules.maker_up_from
    for part, figures in (("chassis", rules.chassis_add), ("engine", rules.engine_add)):
        scale = winter.scales[part]
        for maker in (maker for maker in paddock.makers.values() if maker.part == part):
            balances = [it.balance for it in paddock.customers(maker) if it.balance is not None]
            is_funded = any(balance >= rules.funds_from for balance in balances)
            terms: Terms = {
                "rating": nth(figures, scale.for_tables(maker.rating) - scale.tables.lowest),
                "funded": rules.funding_bonus * is_funded,
            }
            yield from grow(winter, "development", maker, scale, thresholds, terms)


def suppliers(winter: Winter) -> Steps[None]:
    teams = winter.paddock.teams.values()
    for team in teams:
        for part in PARTS:
            yield from _review_deal(winter, team, part)
    waiting = {team.id: team for team in teams if len(team.suppliers) < len(PARTS)}
    while waiting:
        most = max(team.budget or 0 for team in waiting.values())
        richest = [key for key, team in waiting.items() if (team.budget or 0) == most]
        team = waiting.pop((yield from winter.draw("first-pick", richest)))
        for part in PARTS:
            if part not in team.suppliers:
                team.suppliers[part] = yield from _new_supplier(winter, team, part)


def _review_deal(winter: Winter, team: Team, part: Part) -> Steps[None]:
    rules, maker = winter.rules, team.suppliers[part]
    up_to = rules.tyre_deal_ends_up_to if part == "tyres" else rules.deal_ends_up_to
    has_ended = yield from winter.roll(
        "deal", team, 1, lambda die: int(die <= up_to), YES_OR_NO, part=part, maker=maker
    )
    if has_ended:
        del team.suppliers[part]


def _new_supplier(winter: Winter, team: Team, part: Part) -> Steps[int]:
    paddock, makers = winter.paddock, winter.paddock.makers_of(part)
    # Too few makers each serve more, so that no team is left without.
    room = max(getattr(winter.rules, f"{part}_customers"), ceil(len(paddock.teams) / len(makers)))
    free = [maker for maker in makers if len(paddock.customers(maker)) < room]
    free.sort(key=lambda maker: -maker.rating)
    best = [maker.id for maker in free if maker.rating == free[0].rating]
    default = UNDECIDED if best[1:] else best[0]
    options = [maker.id for maker in free]
    chosen = yield from winter.decide("supplier", team, default, options, part=part)
    return chosen or (yield from winter.draw("draw", best, team))


def parts_cost(winter: Winter, team: Team) -> int:
    makers = winter.paddock.makers
    return sum(
        winter.scales[part].for_tables(makers[team.suppliers[part]].rating)
        for part in RATED_PARTS
        if part in team.suppliers
    )


def money_left(winter: Winter, team: Team) -> int:
    return (team.budget or 0) - parts_cost(winter, team)


def accounts(winter: Winter) -> Steps[None]:
    rules, scale = winter.rules, winter.scales["driver"]
    for team in winter.paddock.teams.values():
        if team.budget is None:  # the money was skipped
            continue
        ratings = [scale.for_tables(driver.rating) for driver in winter.paddock.seated(team)]
        terms: Terms = {
            "budget": team.budget,
            "parts": -parts_cost(winter, team),
            "drivers": -sum(rating - rules.unpaid_rating for rating in ratings),
        }
        left = max(_MONEY[0], min(sum(terms.values()), _MONEY[-1]))
        team.balance = yield from winter.decide(
            "accounts", team, left, _MONEY, terms, funds_from=rules.funds_from
        )
