"""Sanctions after a race. The classification is kept; they apply on reading."""

from typing import NamedTuple, get_args

from sqlmodel import select

from fnexx.common import limits
from fnexx.common.errors import Invalid, NotAllowed, NotFound, Remedy
from fnexx.common.i18n import N_, _
from fnexx.common.names import local_name
from fnexx.common.values import Number, Text, Whole
from fnexx.league.league import League, Step
from fnexx.league.races.log import ID_FIELDS
from fnexx.league.roster.fields import Field
from fnexx.league.roster.values import parse_value, require_number
from fnexx.league.stored_season import StoredSeason
from fnexx.season.results import Action, RaceKey, RoundResult, Sanction
from fnexx.season.standings import Championship
from fnexx.store.tables import SanctionRow

_REASON = Field("reason", N_("Reason"), Text())
_AMOUNTS = {
    "demote": Field("places", N_("Places"), Whole(1, limits.ENTRIES)),
    "deduct": Field("points", N_("Points"), Number(0.01, 10_000)),
    "award": Field("award", N_("Points"), Number(0.01, 10_000)),
}


class Accused(NamedTuple):
    kind: Championship
    id: int


def impose(
    league: League,
    number: int,
    accused: Accused,
    action: Action,
    amount: object,
    reason: str,
    sprint: bool = False,
) -> Sanction:
    """`amount` is places or points, as a number or as typed. A disqualification needs none."""
    if action not in get_args(Action):
        raise Invalid(_("The referee cannot make that ruling."), field="action")
    if accused.kind == "teams" and action not in ("deduct", "award"):
        raise NotAllowed(
            _("A team can only lose or gain points. Name its driver instead."), field="action"
        )
    size = require_number(_AMOUNTS[action], amount) if action in _AMOUNTS else 0
    if (checked_reason := parse_value(_REASON, reason)) is None:
        message = _("A penalty needs a reason, which goes into the log.")
        raise Invalid(message, Remedy("give-reason"), field="reason")
    driver, team = (accused.id, None) if accused.kind == "drivers" else (None, accused.id)
    sanction = Sanction(action, driver, team, size, str(checked_reason))
    label = (
        N_("an award in round {round}") if action == "award" else N_("a penalty in round {round}")
    )
    with league.changing(Step(label, {"round": number})) as season:
        _refuse_if_idle(season.result(number, sprint), sanction, local_name(season.get(*accused)))
        store_sanction(season, RaceKey(number, sprint), sanction)
    return sanction


def store_sanction(season: StoredSeason, race: RaceKey, sanction: Sanction) -> None:
    """After the round's others."""
    in_round = {"season_id": season.row.id, "round": race.round}
    earlier = season.session.exec(select(SanctionRow).filter_by(**in_round))
    row = SanctionRow(season_id=season.row.id, **race._asdict(), **sanction._asdict())
    row.sequence = max((it.sequence for it in earlier), default=0) + 1
    season.session.add(row)


def lift(league: League, number: int, accused: Accused, sprint: bool = False) -> None:
    """Remove all of a race's sanctions against a driver or team."""
    step = Step(N_("lifting a penalty in round {round}"), {"round": number})
    with league.changing(step) as season:
        season.result(number, sprint)
        name, column = local_name(season.get(*accused)), ID_FIELDS[accused.kind]
        in_round = (r for r in season.rows(SanctionRow) if (r.round, r.sprint) == (number, sprint))
        if not (rows := [row for row in in_round if getattr(row, column) == accused.id]):
            message = _("{name} has no penalty in round {round}.")
            raise NotFound(message.format(name=name, round=number))
        for row in rows:
            season.session.delete(row)


def _refuse_if_idle(result: RoundResult, sanction: Sanction, name: str) -> None:
    lines = [
        line
        for line in result.placings
        if line.driver_id == sanction.driver_id or line.team_id == (sanction.team_id or 0)
    ]
    last_place = max((line.position or 0 for line in result.placings), default=0)
    if not lines:
        message = _("{name} did not take part in round {round}.")
    elif sanction.action == "disqualify" and lines[0].status == "dsq":
        message = _("{name} is already disqualified from round {round}.")
    elif sanction.action == "demote" and lines[0].position in (None, last_place):
        message = _("{name} is last or unclassified in round {round}, so has no place to lose.")
    else:
        return
    raise NotAllowed(message.format(name=name, round=result.round))
